package specs

import "strings"

func init() {
	const refusal = "3No such thing\t\terror.invalid\t1"

	extended("gopher/refusal/any-type", docsFetching, "A refusal is SERVER_ERROR whatever type was asked for, with the server's words in meta alone.", func(t *T) {
		for _, itemType := range []string{"0", "1", "7", "9", "I", "h"} {
			gopherReply(t, itemType, menuOf(refusal)).Fails("SERVER_ERROR").Has(Fields{
				"error.meta": containing("No such thing"), "error.message": lacking("No such thing"), "error.status": absent,
			})
		}
	})

	extended("gopher/refusal/banner", docsFetching, "Info lines may stand beside a refusal, and it needs no terminator.", func(t *T) {
		gopherReply(t, "0", "iOops\t\tx\t0\r\n"+refusal+"\r\niSorry\t\tx\t0\r\n").Fails("SERVER_ERROR")
	})

	extended("gopher/refusal/gophernicus", docsFetching, "The plain text with which gophernicus reports a missing file is a refusal.", func(t *T) {
		gopherReply(t, "0", "Error: File or directory not found!\r\n"+strings.Repeat("_", 67)+"\r\n  Gophered by Gophernicus/3.1.1 on Debian\r\n").
			Fails("SERVER_ERROR").Has(Fields{"error.meta": containing("not found")})
	})

	extended("gopher/refusal/beside-links", docsFetching, "A type-3 line beside a link is an item of a menu.", func(t *T) {
		gopherReply(t, "1", menuOf(refusal, "1Home\t/\th\t70")).Has(Fields{"items.*.type": []string{"3", "1"}})
	})

	extended("gopher/refusal/lookalikes", docsFetching, "Prose that starts like a refusal is text.", func(t *T) {
		for _, text := range []string{"3 ways to brew tea\n", "Error: a memoir\n", "3\tapples\n", refusal + "\nis what a server sends.\n"} {
			gopherReply(t, "0", text).Has(gopher.text(text))
		}
	})

	extended("gopher/refusal/not-cached", docsFetching, "A refusal is not cached.", func(t *T) {
		hole := gopher.start(t)
		hole.Serve("/a", menuOf(refusal))
		hole.fetch(t.Session, "/a").Fails("SERVER_ERROR")
		hole.Serve("/a", "Back")
		hole.fetch(t.Session, "/a").Has(gopher.text("Back"))
	})
}
