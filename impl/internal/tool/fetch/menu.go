package fetch

import (
	"context"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// menuIndex finds any item of a menu without holding any of them parsed.
type menuIndex struct {
	starts         []int32
	charsetAssumed bool
}

func (m *menuIndex) size() int { return 4 * cap(m.starts) }

func (d *download) indexMenu(ctx context.Context) (*menuIndex, error) {
	return pipeline.View(ctx, d.response, d.charset.Label, func() (*menuIndex, int, error) {
		index := &menuIndex{charsetAssumed: d.charset.Guesses(d.response.Body)}
		for start := range gophermap.Lines(d.response.Body) {
			index.starts = append(index.starts, int32(start))
		}
		return index, index.size(), nil
	})
}

func (d *gopherDownload) menuResult(call tool.Call, info model.RequestInfo) *model.GopherMenu {
	index := d.menu
	total := len(index.starts)
	first := min(d.offset, total)
	wanted := index.starts[first:]
	if most := d.settings.MaxMenuItems; most > 0 {
		wanted = wanted[:min(most, len(wanted))]
	}

	const usualWindow = 1000
	menu := &model.GopherMenu{
		Items:      make([]model.GopherMenuItem, 0, min(len(wanted), usualWindow)),
		TotalItems: &total,
		Provenance: d.provenance(info, index.charsetAssumed),
	}
	parser := &gophermap.Parser{Charset: d.charset, Root: rootWithPort}
	parser.StartAfter(func(yield func(string) bool) {
		for _, start := range slices.Backward(index.starts[:first]) {
			if !yield(d.lineAt(start)) {
				return
			}
		}
	})
	d.addItems(menu, parser, wanted, call.Budget.RoomAfter(menu))
	if next := first + len(menu.Items); next < total {
		menu.Truncated = true
		menu.NextOffset = &next
	}
	d.noteOffset(call, menu.NextOffset)
	return menu
}

// addItems adds the items at starts that fit, and at least one.
func (d *gopherDownload) addItems(menu *model.GopherMenu, parser *gophermap.Parser, starts []int32, room budget.Room) {
	for i, start := range starts {
		menu.Items = append(menu.Items, menuItem(parser.Parse(d.lineAt(start))))
		if room.Take(&menu.Items[i]) {
			continue
		}
		if i > 0 {
			menu.Items = menu.Items[:i]
		} else if shortened := shorten(menu.Items[0], room); shortened != menu.Items[0] {
			menu.Items[0] = shortened
			menu.Warnings = append(menu.Warnings, model.WarningItemShortened)
		}
		return
	}
}

func (d *gopherDownload) lineAt(start int32) string {
	line, _ := text.CutLine(d.response.Body[start:])
	return line
}

func menuItem(item gophermap.Item) model.GopherMenuItem {
	return model.GopherMenuItem{
		Type:     string(item.Type),
		Title:    item.Title,
		Selector: item.Selector,
		Host:     item.Host,
		Port:     item.Port,
		NextURL:  item.URL,
	}
}

// rootWithPort keeps the host as the menu spells it, and always writes the port, as next_url must.
func rootWithPort(host string, port int) string {
	if _, err := uri.NormalizeHost(host); err != nil {
		return ""
	}
	host = strings.Trim(strings.TrimSpace(host), "[]")
	return "gopher://" + uri.Endpoint{Host: host, Port: port}.String()
}

// shorten cuts an item's title to fit. If its link alone is too large, it becomes an info line:
// a shortened link would be a false one.
func shorten(item model.GopherMenuItem, room budget.Room) model.GopherMenuItem {
	title := item.Title
	item.Title = ""
	if room.Less(&item) <= 0 {
		item = model.GopherMenuItem{Type: string(gophermap.Info)}
	}
	item.Title = room.Less(&item).Fit(title, 0)
	return item
}
