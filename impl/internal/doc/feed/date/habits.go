package date

import "maps"

// Habits are the orders in which a log is known to write dates such as 03/04/2026. The nil Habits know nothing.
type Habits map[form]order

// Evidence gathers what one page shows of its habits. The zero Evidence is ready for use.
type Evidence struct {
	// MayBeSortedByName is set if the entries could be in the order of their dates as text, as files are listed.
	MayBeSortedByName bool

	forms map[form]*formEvidence
}

type formEvidence struct {
	entries  int
	ruledOut order
	// These follow the entries' dates in each order, and as text.
	inOrder [len(eachOrder)]trend
	asText  trend
}

// trend counts how often a series of numbers goes up and down.
type trend struct {
	started      bool
	last         int64
	rises, falls int
}

func (t *trend) add(next int64) {
	switch {
	case t.started && next > t.last:
		t.rises++
	case t.started && next < t.last:
		t.falls++
	}
	t.started = true
	t.last = next
}

// disorder is 0 for a series that is sorted, in either direction.
func (t trend) disorder() int { return min(t.rises, t.falls) }

// Note takes any date of the page.
func (e *Evidence) Note(s Stamp) { e.note(s) }

// NoteEntry takes the date of the page's next entry.
func (e *Evidence) NoteEntry(s Stamp) {
	found := e.note(s)
	if found == nil {
		return
	}
	found.entries++
	found.asText.add(int64((s.day*100+s.month)*10_000 + s.year))
	for i, o := range eachOrder {
		if s.possible&o != 0 {
			found.inOrder[i].add(s.in(o).Time.Unix())
		}
	}
}

// note returns nil for a date that says nothing.
func (e *Evidence) note(s Stamp) *formEvidence {
	if s.possible == 0 {
		return nil
	}
	if e.forms == nil {
		e.forms = map[form]*formEvidence{}
	}
	if e.forms[s.form] == nil {
		e.forms[s.form] = new(formEvidence)
	}
	found := e.forms[s.form]
	found.ruledOut |= anyOrder &^ s.possible
	return found
}

// Habits returns those that the page shows, and else those that were known from other pages of its log.
func (e *Evidence) Habits(known Habits) Habits {
	habits := Habits{}
	maps.Copy(habits, known)
	for f, found := range e.forms {
		left := anyOrder &^ found.ruledOut
		switch {
		case known[f].isSingle() && known[f]&left != 0:
		case f.shortYear && found.entries < 2:
			delete(habits, f)
		default:
			habits[f] = e.sortedOrder(found, left)
		}
	}
	return habits
}

// sortedOrder returns the only candidate in which the entries are sorted, but for the odd one. If there is none,
// it returns all the candidates.
func (e *Evidence) sortedOrder(found *formEvidence, candidates order) order {
	const margin = 4
	for i, o := range eachOrder {
		threshold := margin * found.inOrder[i].disorder()
		isBest := candidates&o != 0 && (!e.MayBeSortedByName || found.asText.disorder() > threshold)
		for j, rival := range eachOrder {
			if rival != o && candidates&rival != 0 && found.inOrder[j].disorder() <= threshold {
				isBest = false
			}
		}
		if isBest {
			return o
		}
	}
	return candidates
}
