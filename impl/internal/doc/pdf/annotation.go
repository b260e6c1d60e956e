package pdf

import (
	"strings"

	"github.com/klippa-app/go-pdfium/enums"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"
)

// annotations returns a line for each filled field and each comment on a page.
func (b book) annotations(page requests.Page, maxBytes int) string {
	var lines strings.Builder
	count := valueOf(b.engine.FPDFPage_GetAnnotCount(&requests.FPDFPage_GetAnnotCount{Page: page})).Count
	for index := range count {
		if lines.Len() > maxBytes {
			break
		}
		opened, err := b.engine.FPDFPage_GetAnnot(&requests.FPDFPage_GetAnnot{Page: page, Index: index})
		if err != nil {
			continue
		}
		label, words := annotation{book: b, handle: opened.Annotation}.read()
		if strings.TrimSpace(words) != "" {
			lines.WriteString("\n[" + label + "] " + words)
		}
		_, _ = b.engine.FPDFPage_CloseAnnot(&requests.FPDFPage_CloseAnnot{Annotation: opened.Annotation})
	}
	return lines.String()
}

type annotation struct {
	book
	handle references.FPDF_ANNOTATION
}

func (a annotation) read() (label, words string) {
	kind := valueOf(a.engine.FPDFAnnot_GetSubtype(&requests.FPDFAnnot_GetSubtype{Annotation: a.handle})).Subtype
	isLink := kind == enums.FPDF_ANNOT_SUBTYPE_LINK
	repeatsAnother := kind == enums.FPDF_ANNOT_SUBTYPE_POPUP
	if isLink || repeatsAnother || a.isHidden() {
		return "", ""
	}
	if kind == enums.FPDF_ANNOT_SUBTYPE_WIDGET {
		return a.fieldName(), a.fieldValue()
	}
	return "Comment", a.entry("Contents")
}

func (a annotation) isHidden() bool {
	flags := valueOf(a.engine.FPDFAnnot_GetFlags(&requests.FPDFAnnot_GetFlags{Annotation: a.handle})).Flags
	return flags&enums.FPDF_ANNOT_FLAG_HIDDEN != 0
}

// entry returns a text from the annotation's own dictionary.
func (a annotation) entry(key string) string {
	asked := &requests.FPDFAnnot_GetStringValue{Annotation: a.handle, Key: key}
	return valueOf(a.engine.FPDFAnnot_GetStringValue(asked)).Value
}
