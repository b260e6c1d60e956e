package match

// Two control bytes stand for the hyphens inside words and numbers. No text folds to them.
const (
	wordHyphen   = 1 // matches a hyphen, a space or nothing: well-known, well known, exam-ple at the end of a line
	numberHyphen = 2 // matches a hyphen or a space: 2020-12 is not 202012
)

// folder turns a text, piece by piece, into the form in which phrases are compared.
// A run of white space becomes one space, or none where a line could wrap without one.
type folder struct {
	folded  []byte
	sources []source // where each byte of folded came from

	last      class  // of the last character that was not white space
	gap       bool   // white space has come since
	gapSource source // the first of it
	gapIsIdle bool   // white space after that character means nothing
	lineStart bool
}

// source is the bytes of one character.
type source struct{ start, end int32 }

// reset starts a new text.
func (f *folder) reset() {
	*f = folder{folded: f.folded[:0], sources: f.sources[:0], gapIsIdle: true}
}

// fold replaces the folded bytes by those of the characters from start to about pieceSize bytes on.
// It returns where it stopped.
func (f *folder) fold(text string, start int) (at int) {
	end := min(start+pieceSize, len(text))
	f.folded = f.folded[:0]
	f.sources = f.sources[:0]
	for at = start; at < end; {
		switch {
		case f.gap:
		case f.last == letter:
			at = f.foldPlainWords(text[:end], at)
		case f.last == unspaced:
			at = f.foldUnspaced(text, at, end)
		}
		if at >= end {
			break
		}
		c, size := firstChar(text[at:])
		from := source{int32(at), int32(at + size)}
		switch {
		case c.class == optional:
		case c.class == space:
			f.addGap(from, text[at] == '\n')
		case c.folded == ">" && f.lineStart: // quoted lines run on
		case c.folded == "-" && !f.gap && (f.last == letter || f.last == digit):
			f.addHyphen(from, classAt(text, at+size))
		default:
			f.addChar(c, from, text[at:at+size])
		}
		at += size
	}
	return at
}

// foldPlainWords is a shortcut through ASCII letters and the single spaces between them. It returns where they end.
func (f *folder) foldPlainWords(text string, at int) int {
	folded := f.folded
	sources := f.sources
	for ; at < len(text); at++ {
		b := text[at]
		if !isASCIILetter(b) && (b != ' ' || at+1 == len(text) || !isASCIILetter(text[at+1])) {
			break
		}
		folded = append(folded, b|lowerCaseBit) // a space has that bit already
		sources = append(sources, source{int32(at), int32(at + 1)})
	}
	f.folded = folded
	f.sources = sources
	return at
}

// foldUnspaced is the same shortcut through the letters of a script without spaces.
func (f *folder) foldUnspaced(text string, at, end int) int {
	folded := f.folded
	sources := f.sources
	for at < end {
		c, size := firstChar(text[at:])
		if c.class != unspaced || len(c.folded) != 3 { // nearly all have three bytes
			break
		}
		from := source{int32(at), int32(at + size)}
		folded = append(folded, c.folded[0], c.folded[1], c.folded[2])
		sources = append(sources, from, from, from)
		at += size
	}
	f.folded = folded
	f.sources = sources
	return at
}

func (f *folder) addGap(from source, endsLine bool) {
	if !f.gap {
		f.gap = true
		f.gapSource = from
	}
	f.lineStart = f.lineStart || endsLine
}

func (f *folder) addHyphen(from source, next class) {
	if f.last == letter || next == letter {
		f.add(wordHyphen, from)
	} else {
		f.add(numberHyphen, from)
	}
	f.last = symbol
	f.gapIsIdle = true
}

func (f *folder) addChar(c *char, from source, written string) {
	if f.gap && !f.gapIsIdle && c.class != unspaced {
		f.add(' ', f.gapSource)
	}
	for i := range len(c.folded) {
		f.add(c.folded[i], from)
	}
	f.gap = false
	f.lineStart = false
	if c.class != symbol {
		f.gapIsIdle = c.class == unspaced
	} else if f.last != unspaced {
		f.gapIsIdle = false
	}
	if c.class == symbol && f.last == letter && includesGap(written) {
		f.addGap(from, false)
	}
	if c.class != symbol || f.last != unspaced { // punctuation wraps as the script that it is in
		f.last = c.class
	}
}

// includesGap reports whether a character is wide punctuation, which is written without a space after it.
func includesGap(written string) bool {
	switch written {
	case "，", "。", "、", "；", "：", "！", "？":
		return true
	}
	return false
}

func (f *folder) add(b byte, from source) {
	f.folded = append(f.folded, b)
	f.sources = append(f.sources, from)
}
