package pdf

import (
	"fmt"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
)

func check(t *testing.T, draft file.Draft, want string) {
	t.Helper()
	document, err := write(t.Context(), extractHere(t, draft.PDF(), 1000), nil)
	if err != nil {
		t.Fatal(err)
	}
	if got := document.Text.String(); got != "# Page 1\n"+want {
		t.Errorf("%+v gives\n%s\nwant\n%s", draft, got, want)
	}
}

// These matrices turn a page's content by one, two and three quarters.
var turns = []string{"0 1 -1 0 850 0 cm", "-1 0 0 -1 595 842 cm", "0 -1 1 0 -300 595 cm"}

// words are two lines of two pieces each.
const words = "BT /F 10 Tf 50 700 Td (one) Tj 25 0 Td (two) Tj -25 -12 Td (three) Tj 30 0 Td (four) Tj ET"

func TestATurnedPageKeepsItsOrder(t *testing.T) {
	const want = "one two\nthree four\nfive\nsix\n"
	for i, turn := range turns {
		draft := file.Draft{Pages: []string{"five\nsix"}, Drawing: words}
		draft.InEachPage = fmt.Sprint("/Rotate ", 90*(i+1))
		check(t, draft, want)
		draft.InEachPage = ""
		draft.Drawing = "q " + turn + " " + words + " Q" // beside upright text
		check(t, draft, want)
	}
}

func TestTurnedTextIsFoundAfterUprightText(t *testing.T) {
	drawing := "BT /F 10 Tf 50 800 Td (zero) Tj ET " + turns[1] + " " + words
	check(t, file.Draft{Pages: []string{""}, Drawing: drawing}, "zero\none two\nthree four\n")
}

func TestTurnedTextInAGroupKeepsItsOrder(t *testing.T) {
	for _, c := range []struct{ outside, inside string }{{turns[2], ""}, {"", turns[1]}, {turns[0], turns[0]}} {
		content := c.inside + " " + words
		const group = "<</Subtype/Form/BBox[0 0 999 999]/Length %d>>\nstream\n%s\nendstream"
		check(t, file.Draft{
			Pages:      []string{""},
			Objects:    []string{fmt.Sprintf(group, len(content), content)},
			InEachPage: "/Resources<</Font<</F 3 0 R>>/XObject<</X 4 0 R>>>>",
			Drawing:    c.outside + " /X Do",
		}, "one two\nthree four\n")
	}
}

func TestFilledFieldsAndCommentsFollowTheirPage(t *testing.T) {
	const widget = "<</Subtype/Widget/Rect[0 0 9 9]"
	const states = "/AP<</N<</Off 3 0 R/%s 3 0 R>>>>"
	objects := []string{
		"<</FT/Tx/T(a1)/TU(Your name)/V(Ada)/Kids[5 0 R]>>",
		widget + "/Parent 4 0 R>>",
		"<</FT/Btn/Ff 32768/T(Cup)/V/Large/Kids[7 0 R 8 0 R]>>",
		widget + "/Parent 6 0 R/AS/Off" + fmt.Sprintf(states, "Small") + ">>",
		widget + "/Parent 6 0 R/AS/Large" + fmt.Sprintf(states, "Large") + ">>",
		widget + "/FT/Btn/T(Milk)/V/Yes/AS/Yes" + fmt.Sprintf(states, "Yes") + ">>",
		widget + "/FT/Btn/T(Sugar)/V/Off/AS/Off" + fmt.Sprintf(states, "Yes") + ">>",
		widget + "/FT/Ch/Ff 2097152/T(Tea)/Opt[[(1)(Green)][(2)(Red)][(3)(Black)]]/V[(1)(3)]>>",
		widget + "/FT/Tx/T(Empty)>>",
		widget + "/FT/Tx/T(Password)/Ff 8192/V(no)>>",
		widget + "/FT/Tx/T(Hidden)/F 2/V(no)>>",
		widget + "/FT/Tx/T(Unlisted)/V(one\\rline\\r# two)>>",
		"<</Subtype/FreeText/Contents(Typed on it)>>",
		"<</Subtype/Highlight/Contents(Why?)>>",
		"<</Subtype/Popup/Contents(Why?)>>",
	}
	references := func(numbers ...int) (list string) {
		for _, number := range numbers {
			list += fmt.Sprintf("%d 0 R ", number)
		}
		return "[" + list + "]"
	}
	check(t, file.Draft{
		Pages:      []string{"Order"},
		Objects:    objects,
		InCatalog:  "/AcroForm<</Fields" + references(4, 6, 9, 10, 11, 12, 13, 14) + ">>",
		InEachPage: "/Annots" + references(5, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18),
	}, "Order\n[Your name] Ada\n[Cup] Large\n[Milk] Yes\n[Tea] Green, Black\n[Unlisted] one\nline\n # two\n"+
		"[Comment] Typed on it\n[Comment] Why?\n")
}

func TestWhatEachKindOfAnnotationSays(t *testing.T) {
	const widget = "/Subtype/Widget/Rect[0 0 9 9]"
	for annotation, want := range map[string]string{
		widget + "/FT/Ch/Ff 131072/T(Tea)/Opt[[(1)(Green)][(2)(Red)]]/V(2)": "[Tea] Red\n",
		widget + "/FT/Ch/Ff 393216/T(Tea)/Opt[(Green)]/V(Typed in)":         "[Tea] Typed in\n",
		widget + "/FT/Tx/T(The\\nlight)/V(Off)":                             "[The light] Off\n",
		widget + "/FT/Btn/T(Sugar)/V/Off/AP<</N<</Yes 3 0 R>>>>":            "",
		widget + "/FT/Btn/T(Sugar)/V/Off":                                   "",
		widget + "/FT/Btn/T(Sugar)":                                         "",
		widget + "/FT/Btn/T(Sugar)/V/Yes":                                   "[Sugar] Yes\n",
		widget + "/FT/Tx/V(Ada)":                                            "[Field] Ada\n",
		"/Subtype/Text/F 4/Contents<FEFF0054202E00650061>":                  "[Comment] Tea\n",
		"/Subtype/Text/Contents( )":                                         "",
		"/Subtype/Text/F 6/Contents(Hidden)":                                "",
		"/Subtype/Link/Contents(Go there)":                                  "",
	} {
		check(t, file.Draft{
			Pages:      []string{"Order"},
			Objects:    []string{"<<" + annotation + ">>"},
			InCatalog:  "/AcroForm<</Fields[4 0 R]>>",
			InEachPage: "/Annots[null 4 0 R]",
		}, "Order\n"+want)
	}
}

func TestAPageMayHoldOnlyAComment(t *testing.T) {
	check(t, file.Draft{Pages: []string{""}, InEachPage: "/Annots[<</Subtype/Text/Contents(Why?)>>]"}, "[Comment] Why?\n")
}
