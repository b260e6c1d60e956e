package html

func (r *reader) breakLine() {
	if r.block.preformatted || r.block.heading > 0 {
		r.block.write("\n")
	} else {
		r.endParagraph()
	}
}

// endParagraph lets a table's row stay on one line if each of its cells is one paragraph.
func (r *reader) endParagraph() {
	if r.tables.top().inCell {
		r.block.endIfTextFollows()
	} else {
		r.block.end()
	}
}

func (r *reader) openBlock(tag *token) {
	role := roleOf(tag.element)
	if role == tableCell || role == tableRow {
		r.leaveCell()
	}
	if r.block.preformatted {
		r.partPreformatted(role)
		return
	}
	switch role {
	case inline:
	case paragraph:
		r.endParagraph()
	case heading:
		r.block.end()
		r.block.heading = min(int(tag.element.String()[1]-'0'), deepestHeading)
	case preformatted:
		r.block.end()
		r.block.preformatted = true
	case quotation:
		r.block.end()
		r.block.quoteDepth++
	case bulletedList:
		r.block.end()
		r.lists.push(list{})
	case numberedList:
		r.block.end()
		r.lists.push(orderedList(tag))
	case listItem:
		r.block.end()
		r.block.marker = r.lists.top().marker(tag)
		r.block.indent = min(max(r.lists.depth-1, 0), maxIndent)
	case wholeTable:
		r.block.end()
		r.tables.push(table{listsOutside: r.lists.depth, quotesOutside: r.block.quoteDepth})
	case tableRow:
		r.block.end()
		r.tables.top().startRow()
	case tableCell:
		r.block.startCell(r.tables.top().startCell(tag))
	}
}

// leaveCell closes all that a table's cell has left open, if there is such a cell.
func (r *reader) leaveCell() {
	table := r.tables.top()
	if !table.inCell {
		return
	}
	if r.block.preformatted || r.block.heading > 0 || r.block.quoteDepth > table.quotesOutside {
		r.block.end()
	}
	r.block.preformatted = false
	r.block.heading = 0
	r.block.quoteDepth = min(r.block.quoteDepth, table.quotesOutside)
	r.lists.depth = min(r.lists.depth, table.listsOutside)
}

// partPreformatted keeps the words on either side of a tag apart, inside a pre element.
func (r *reader) partPreformatted(role role) {
	switch role {
	case inline:
	case tableCell:
		r.block.endWith(' ')
	default:
		r.block.endWith('\n')
	}
}

func (r *reader) closeBlock(role role) {
	if role == tableCell || role == tableRow || role == wholeTable {
		r.leaveCell()
	}
	if r.block.preformatted && role != preformatted {
		r.partPreformatted(role)
		return
	}
	switch role {
	case inline, tableCell:
		return
	case paragraph:
		r.endParagraph()
		return
	default:
		r.block.end()
	}
	r.block.heading = 0
	r.block.preformatted = false
	r.block.marker = ""
	switch role {
	case quotation:
		r.block.quoteDepth = max(r.block.quoteDepth-1, 0)
	case bulletedList, numberedList:
		r.lists.pop()
	case wholeTable:
		r.tables.pop()
	default:
	}
}
