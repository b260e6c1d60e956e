package pdf

import (
	"math"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"
)

// PDFium orders the words of a line by where they are shown, so it reads a page rightly only if the text is upright.
// These functions turn our copy of a page until it is.

// loadUpright returns the text of a page, which the caller closes.
func (b book) loadUpright(page requests.Page) (references.FPDF_TEXTPAGE, error) {
	unturned := &requests.FPDFPage_SetRotation{Page: page, Rotate: enums.FPDF_PAGE_ROTATION_NONE}
	if _, err := b.engine.FPDFPage_SetRotation(unturned); err != nil {
		return "", err
	}
	loaded, err := b.engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page})
	if err != nil {
		return "", err
	}
	if !b.hasTurnedText(loaded.TextPage) {
		return loaded.TextPage, nil
	}
	if _, err := b.engine.FPDFText_ClosePage(&requests.FPDFText_ClosePage{TextPage: loaded.TextPage}); err != nil {
		return "", err
	}
	b.turnObjects(page)
	if loaded, err = b.engine.FPDFText_LoadPage(&requests.FPDFText_LoadPage{Page: page}); err != nil {
		return "", err
	}
	return loaded.TextPage, nil
}

// hasTurnedText looks at a sample of the characters, since asking about each takes longer than reading the page.
func (b book) hasTurnedText(page references.FPDF_TEXTPAGE) bool {
	const samples = 50
	counted := valueOf(b.engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: page}))
	for index := 0; index < counted.Count; index += 1 + counted.Count/samples {
		found := valueOf(b.engine.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: page, Index: index}))
		if quarterTurns(found.Matrix) != 0 {
			return true
		}
	}
	return false
}

// quarterTurns returns the direction of a baseline, anticlockwise and from 0 to 3.
func quarterTurns(m structs.FPDF_FS_MATRIX) int {
	angle := math.Atan2(float64(m.B), float64(m.A))
	return (int(math.Round(angle/(math.Pi/2))) + 4) % 4
}

func (b book) turnObjects(page requests.Page) {
	counted := valueOf(b.engine.FPDFPage_CountObjects(&requests.FPDFPage_CountObjects{Page: page}))
	for index := range counted.Count {
		if found, err := b.engine.FPDFPage_GetObject(&requests.FPDFPage_GetObject{Page: page, Index: index}); err == nil {
			b.turn(found.PageObject)
		}
	}
}

// turn sets upright a piece of text, or a group of objects and all that is in it.
func (b book) turn(object references.FPDF_PAGEOBJECT) {
	kind := valueOf(b.engine.FPDFPageObj_GetType(&requests.FPDFPageObj_GetType{PageObject: object}))
	if kind.Type != enums.FPDF_PAGEOBJ_TEXT && kind.Type != enums.FPDF_PAGEOBJ_FORM {
		return
	}
	placed := valueOf(b.engine.FPDFPageObj_GetMatrix(&requests.FPDFPageObj_GetMatrix{PageObject: object}))
	if turns := quarterTurns(placed.Matrix); turns != 0 {
		back := &requests.FPDFPageObj_Transform{PageObject: object, Transform: turnBack[turns]}
		_, _ = b.engine.FPDFPageObj_Transform(back) // or else it stays as it is
	}
	if kind.Type == enums.FPDF_PAGEOBJ_FORM {
		b.turnMembers(object)
	}
}

var turnBack = [...]structs.FPDF_FS_MATRIX{1: {B: -1, C: 1}, 2: {A: -1, D: -1}, 3: {B: 1, C: -1}}

func (b book) turnMembers(group references.FPDF_PAGEOBJECT) {
	counted := valueOf(b.engine.FPDFFormObj_CountObjects(&requests.FPDFFormObj_CountObjects{PageObject: group}))
	for index := range counted.Count {
		member := &requests.FPDFFormObj_GetObject{PageObject: group, Index: uint64(index)}
		if found, err := b.engine.FPDFFormObj_GetObject(member); err == nil {
			b.turn(found.PageObject)
		}
	}
}
