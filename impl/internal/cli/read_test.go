package cli

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestEachFlagOfReadSelectsItsPart(t *testing.T) {
	u := newUser(t)
	u.publish("/", "# Tea\nLeaves.\n## Green\nSteep it.\n")
	u.site.Serve("/russian", "2 text/plain\r\n\xde\xc1\xca\n")
	for line, want := range map[string]string{
		"read $SITE/ --section green":         "## Green\nSteep it.\n",
		"read $SITE/ --format outline":        "offset 0: # Tea\noffset 14: ## Green\n",
		"read $SITE/ --offset 23":             "Steep it.\n",
		"read $SITE/russian --charset koi8-r": "чай\n",
	} {
		u.Expect(u.does(line)).To(Equal(want), line)
	}
	const remarks = "url: $SITE/\ntotal chars: 33\nThere is more: repeat the command with --offset 14.\ntitle: \"Tea\"\n"
	u.Expect(u.run("read $SITE/ --max-chars 14")).To(endWith(0, "# Tea\nLeaves.\n", remarks))
}

func TestReadAndGetSendTheirInputAndNeverAskForRobotsTxt(t *testing.T) {
	u := newUser(t)
	u.capsule.Serve("/guestbook", "20 text/gemini\r\nThanks.\n")
	u.does("identity create $CAPSULE/") // the command line posts without asking
	u.Expect(u.does("read $CAPSULE/guestbook --input tea&cake")).To(Equal("Thanks.\n"))
	u.Expect(u.does("get $CAPSULE/guestbook --input scones")).To(Equal("Thanks.\n"))
	url := u.capsule.URL("/guestbook")
	u.Expect(u.capsule.Requests()).To(Equal([]string{url + "?tea%26cake\r\n", url + "?scones\r\n"}))
}

func TestReadingTheCopyMakesNoRequest(t *testing.T) {
	u := newUser(t)
	u.publish("/", "Green tea.\n")
	u.does("library save $SITE/")
	u.publish("/", "Parked.\n")
	requests := u.site.Requests()
	u.Expect(u.run("read $SITE/ --saved")).To(endWith(0, "Green tea.\n", ContainSubstring("saved at: ")))
	u.Expect(u.site.Requests()).To(Equal(requests))
}
