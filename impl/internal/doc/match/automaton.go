package match

// automaton finds a folded phrase in folded text by the shift-and method, which reads each byte once.
// Bit i of its state says that the text so far ends with the first i+1 bytes of the phrase.
type automaton struct {
	state    []uint64
	active   bool          // some bit of the state is set
	accepts  [256][]uint64 // for each byte of text, the places in the phrase that it matches
	skipped  []uint64      // the places in the phrase that text may leave out
	lastBit  uint64
	starters [256]bool

	// The phrase and a match have the same number of bytes that are neither spaces nor hyphens.
	// A ring of where that many came from therefore gives the start of a match.
	solids    []int32
	nextSolid int
}

func isSolid(b byte) bool { return b > ' ' && b != '-' }

func newAutomaton(phrase []byte) *automaton {
	words := (len(phrase) + 63) / 64
	a := &automaton{
		state:   make([]uint64, words),
		skipped: make([]uint64, words),
		lastBit: 1 << ((len(phrase) - 1) % 64),
	}
	for b := range a.accepts {
		a.accepts[b] = make([]uint64, words)
	}
	for i, b := range phrase {
		isLast := i == len(phrase)-1
		if isLast && (b == wordHyphen || b == numberHyphen) {
			b = '-'
		}
		for _, matching := range equivalents(b) {
			a.accepts[matching][i/64] |= 1 << (i % 64)
			a.starters[matching] = a.starters[matching] || i == 0
		}
		if b == wordHyphen {
			a.skipped[i/64] |= 1 << (i % 64)
		}
		if isSolid(b) {
			a.solids = append(a.solids, 0)
		}
	}
	return a
}

// equivalents returns the bytes of text that match a byte of the phrase.
func equivalents(b byte) []byte {
	switch b {
	case wordHyphen, numberHyphen:
		return []byte{wordHyphen, numberHyphen, '-', ' '}
	case '-', ' ':
		return []byte{wordHyphen, numberHyphen, b}
	}
	return []byte{b}
}

func (a *automaton) reset() {
	clear(a.state)
	a.active = false
}

// ignores reports whether step would do nothing with b. It is the cheap case, and by far the commonest.
func (a *automaton) ignores(b byte) bool { return !a.active && !a.starters[b] }

// step takes a byte, which came from the byte at of the text. If it ends a match, step returns where that starts.
func (a *automaton) step(b byte, at int32) (start int32, matched bool) {
	var anyBit, skipCarry uint64
	carry := uint64(1)
	accepts := a.accepts[b]
	for i, before := range a.state {
		after := (before<<1 | carry) & accepts[i]
		if b == wordHyphen {
			after |= before
		}
		carry = before >> 63
		after |= (after<<1 | skipCarry) & a.skipped[i]
		skipCarry = after >> 63
		a.state[i] = after
		anyBit |= after
	}
	a.active = anyBit != 0

	if isSolid(b) && len(a.solids) > 0 {
		a.solids[a.nextSolid] = at
		a.nextSolid++
		if a.nextSolid == len(a.solids) {
			a.nextSolid = 0
		}
	}
	if a.state[len(a.state)-1]&a.lastBit == 0 {
		return 0, false
	}
	a.reset()
	if len(a.solids) == 0 {
		return at, true
	}
	return a.solids[a.nextSolid], true
}
