package main

import (
	"fmt"
	"os"
	"slices"
	"strings"
)

// question is a line of a questions file, whose fields stand in this order with tabs between them.
type question struct {
	site, file string
	answer     string // a short string of that file
	query      string
	phrasings  string // synonyms and likely words, which a model would add
}

func readQuestions(path string) (questions []question, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for line := range strings.Lines(string(content)) {
		if strings.HasPrefix(line, "#") || strings.TrimSpace(line) == "" {
			continue
		}
		fields := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		if len(fields) != 5 {
			return nil, fmt.Errorf("%s: want five fields in %q", path, line)
		}
		questions = append(questions, question{fields[0], fields[1], fields[2], fields[3], fields[4]})
	}
	return questions, nil
}

func sitesOf(questions []question) (sites []string) {
	for _, q := range questions {
		if !slices.Contains(sites, q.site) {
			sites = append(sites, q.site)
		}
	}
	return sites
}

// form is one way to put a question.
type form struct{ name, query string }

func (q question) forms() []form {
	return []form{{"as asked", q.query}, {"with phrasings", q.query + " " + q.phrasings}}
}

// isAnsweredBy reports whether a text has the answer, however its lines are wrapped.
func (q question) isAnsweredBy(text string) bool {
	return strings.Contains(strings.Join(strings.Fields(text), " "), q.answer)
}
