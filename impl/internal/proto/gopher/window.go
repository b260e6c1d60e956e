package gopher

import (
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	content "github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/window"
)

// menuIndex finds any item of a menu without holding any of them parsed.
type menuIndex struct {
	starts  []int32
	guessed bool
}

func (f *call) menu(budget window.Budget, info model.RequestInfo) *model.GopherMenu {
	body := f.response.Body
	index := pipeline.View(f.response, f.charset.Label, func() (index menuIndex, size int) {
		for start := range menuLines(body) {
			index.starts = append(index.starts, int32(start))
		}
		index.guessed = f.charset.Guesses(body)
		return index, 4 * cap(index.starts)
	})
	total := len(index.starts)
	wanted := index.starts[min(f.args.Offset, total):]
	if most := f.Settings.MaxMenuItems; most > 0 {
		wanted = wanted[:min(most, len(wanted))]
	}

	const usualWindow = 1000
	menu := &model.GopherMenu{
		Items:      make([]model.GopherMenuItem, 0, min(len(wanted), usualWindow)),
		TotalItems: &total, Provenance: f.response.Provenance(info, index.guessed),
	}
	room, items := budget.Beside(menu), itemReader{charset: f.charset, root: explicitRoot}
	for _, start := range wanted {
		line, _ := content.CutLine(body[start:])
		menu.Items = append(menu.Items, items.item(line))
		if last := len(menu.Items) - 1; !room.Take(&menu.Items[last]) {
			if last > 0 {
				menu.Items = menu.Items[:last]
			} else if shortened := shorten(menu.Items[0], room); shortened != menu.Items[0] {
				menu.Items[0], menu.Warnings = shortened, append(menu.Warnings, model.WarningItemShortened)
			}
			break
		}
	}
	if next := min(f.args.Offset, total) + len(menu.Items); next < total {
		menu.Truncated, menu.NextOffset = true, &next
	}
	return menu
}

// shorten cuts an item's title to fit. If its link alone is too large, it becomes an info line:
// a shortened link would be a false one.
func shorten(item model.GopherMenuItem, room window.Room) model.GopherMenuItem {
	title := item.Title
	if item.Title = ""; window.Room(window.Size(item)) >= room {
		item = model.GopherMenuItem{Type: string(Info)}
	}
	item.Title = (room - window.Room(window.Size(item))).Fit(title, 0)
	return item
}
