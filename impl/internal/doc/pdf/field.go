package pdf

import (
	"cmp"
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/structs"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// openForm returns the handle by which PDFium finds what a field inherits. It runs no script.
func (b book) openForm() references.FPDF_FORMHANDLE {
	viewer := structs.FPDF_FORMFILLINFO{ // which the library insists on
		FFI_Invalidate:         func(references.FPDF_PAGE, float64, float64, float64, float64) {},
		FFI_SetCursor:          func(enums.FXCT) {},
		FFI_SetTimer:           func(int, func(int)) int { return 0 },
		FFI_KillTimer:          func(int) {},
		FFI_GetLocalTime:       func() structs.FPDF_SYSTEMTIME { return structs.FPDF_SYSTEMTIME{} },
		FFI_GetPage:            func(references.FPDF_DOCUMENT, int) *references.FPDF_PAGE { return nil },
		FFI_GetRotation:        func(references.FPDF_PAGE) enums.FPDF_PAGE_ROTATION { return 0 },
		FFI_ExecuteNamedAction: func(string) {},
	}
	asked := &requests.FPDFDOC_InitFormFillEnvironment{Document: b.document, FormFillInfo: viewer}
	return valueOf(b.engine.FPDFDOC_InitFormFillEnvironment(asked)).FormHandle
}

// fieldName prefers the one that is meant for people.
func (a annotation) fieldName() string {
	shown := valueOf(a.engine.FPDFAnnot_GetFormFieldAlternateName(
		&requests.FPDFAnnot_GetFormFieldAlternateName{FormHandle: a.form(), Annotation: a.handle}))
	internal := valueOf(a.engine.FPDFAnnot_GetFormFieldName(
		&requests.FPDFAnnot_GetFormFieldName{FormHandle: a.form(), Annotation: a.handle}))
	return doc.Label(cmp.Or(shown.FormFieldAlternateName, internal.FormFieldName, a.entry("T"), "Field"))
}

// fieldValue returns "" for a field that is not filled in, and for a password.
func (a annotation) fieldValue() string {
	kind := valueOf(a.engine.FPDFAnnot_GetFormFieldType(
		&requests.FPDFAnnot_GetFormFieldType{FormHandle: a.form(), Annotation: a.handle}))
	stored := valueOf(a.engine.FPDFAnnot_GetFormFieldValue(
		&requests.FPDFAnnot_GetFormFieldValue{FormHandle: a.form(), Annotation: a.handle}))
	value := cmp.Or(stored.FormFieldValue, a.entry("V")) // the form may not list the field

	switch kind.FormFieldType {
	case enums.FPDF_FORMFIELD_TYPE_COMBOBOX, enums.FPDF_FORMFIELD_TYPE_LISTBOX:
		return cmp.Or(a.chosenOptions(), value)
	case enums.FPDF_FORMFIELD_TYPE_TEXTFIELD:
		if a.isPassword() {
			return ""
		}
		return value
	default:
		state := cmp.Or(a.entry("AS"), a.entry("V"), "Off") // PDFium takes a box that has no drawing for ticked
		if isUnticked := state == "Off" || value == "Off"; isUnticked {
			return ""
		}
		return value
	}
}

func (a annotation) isPassword() bool {
	const password = 1 << 13
	asked := &requests.FPDFAnnot_GetFormFieldFlags{FormHandle: a.form(), Annotation: a.handle}
	return valueOf(a.engine.FPDFAnnot_GetFormFieldFlags(asked)).Flags&password != 0
}

// chosenOptions returns their labels. The field's value is only a code for the first.
func (a annotation) chosenOptions() string {
	var labels []string
	options := valueOf(a.engine.FPDFAnnot_GetOptionCount(
		&requests.FPDFAnnot_GetOptionCount{FormHandle: a.form(), Annotation: a.handle}))
	for index := range options.OptionCount {
		option := requests.FPDFAnnot_IsOptionSelected{FormHandle: a.form(), Annotation: a.handle, Index: index}
		if valueOf(a.engine.FPDFAnnot_IsOptionSelected(&option)).IsOptionSelected {
			asked := &requests.FPDFAnnot_GetOptionLabel{FormHandle: a.form(), Annotation: a.handle, Index: index}
			labels = append(labels, valueOf(a.engine.FPDFAnnot_GetOptionLabel(asked)).OptionLabel)
		}
	}
	return strings.Join(labels, ", ")
}
