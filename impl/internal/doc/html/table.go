package html

// maxColumns is how many columns may be spanned by one cell, or covered from the rows above.
const maxColumns = 32

// table tracks which column each cell stands in, so that a value stays under its heading.
type table struct {
	// How many of each were open when the table started.
	listsOutside  int
	quotesOutside int

	inCell bool
	column int // of the latest cell
	next   int // the first column that the next cell could take
	row    int32
	// coveredUntil holds, for each column, the first row that no cell from above reaches.
	coveredUntil [maxColumns]int32
}

func (t *table) startRow() {
	t.inCell = false
	t.column = 0
	t.next = 0
	t.row++
}

// startCell returns how many columns to the right of the previous cell, or of the first column, this one stands.
func (t *table) startCell(cell *token) (distance int) {
	for t.next < maxColumns && t.coveredUntil[t.next] > t.row {
		t.next++
	}
	distance = t.next - t.column
	t.inCell = true
	t.column = t.next

	columns, _ := cell.number("colspan")
	rows, _ := cell.number("rowspan")
	t.next += min(max(columns, 1), maxColumns)
	for column := t.column; column < min(t.next, maxColumns); column++ {
		t.coveredUntil[column] = t.row + int32(rows)
	}
	return distance
}
