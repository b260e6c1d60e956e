package folder

import (
	"fmt"
	"io/fs"
	"path"
	"strings"
)

// answerGopher reads gophermaps as Gophernicus does, but runs no program.
func (s site) answerGopher(selector string) string {
	name := nameOf(selector)
	if content, err := s.read(name); err == nil {
		return content
	}
	if _, err := fs.Stat(s.files, name); err != nil {
		return "3Not found\t\terror.invalid\t1\r\n.\r\n"
	}
	gophermap, err := s.read(path.Join(name, "gophermap"))
	if err != nil {
		gophermap = "*"
	}
	var menu strings.Builder
	for line := range strings.Lines(gophermap) {
		menu.WriteString(s.menuLines(name, strings.TrimRight(line, "\r\n")))
	}
	return menu.String() + ".\r\n"
}

// menuLines returns what one line of the gophermap in dir stands for.
func (s site) menuLines(dir, line string) string {
	if line == "*" {
		return s.listing(dir)
	}
	if !strings.Contains(line, "\t") {
		return s.item("i"+line, "")
	}
	fields := append(strings.Split(line, "\t"), "")
	label, selector, host := fields[0], fields[1], fields[2]
	if host != "" && host != s.home {
		return line + "\r\n"
	}
	if host == "" && !strings.HasPrefix(selector, "/") && !strings.HasPrefix(selector, "URL:") {
		selector = path.Join("/", dir, selector)
	}
	return s.item(label, selector)
}

func (s site) listing(dir string) string {
	var listing strings.Builder
	files, _ := fs.ReadDir(s.files, dir)
	for _, file := range files {
		info, err := file.Info()
		if err != nil || file.Name() == "gophermap" {
			continue
		}
		itemType := '0'
		size := fmt.Sprintf("%5.1f KB", float64(info.Size())/1024)
		if file.IsDir() {
			itemType = '1'
			size = "--------"
		}
		changed := info.ModTime().UTC().Format("2006-Jan-02 15:04")
		label := fmt.Sprintf("%c%-36.36s   %s   %s", itemType, file.Name(), changed, size)
		listing.WriteString(s.item(label, path.Join("/", dir, file.Name())))
	}
	return listing.String()
}

func (s site) item(label, selector string) string {
	return fmt.Sprintf("%s\t%s\t%s\t%d\r\n", label, selector, s.server.Host, s.server.Port)
}
