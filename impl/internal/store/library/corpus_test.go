package library_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"sync"
)

// corpus makes up pages whose words follow Zipf's law. The commonest are English stop words, as in real prose.
type corpus struct {
	random *rand.Rand
	zipf   *rand.Zipf
	words  []string
}

const commonest = `the of and to a in i is that it for was on with as you be this have at but not are or my from
	by an they we so if had all there one his which can about`

const vocabularySize = 300_000

// vocabulary is the words of every corpus, the commonest first.
var vocabulary = sync.OnceValue(func() []string {
	random := rand.New(rand.NewPCG(1, 1))
	onsets := strings.Fields("b c d f g h j k l m n p r s t v w br ch cl cr dr fl gr pl pr sh sp st th tr")
	vowels := strings.Fields("a e i o u a e i o ea ou ai")
	codas := strings.Split("n r t l s d m ck nd st ng    ", " ")
	endings := strings.Split("s s ed ing er ly        ", " ")
	pick := func(parts []string) string { return parts[random.IntN(len(parts))] }

	words := strings.Fields(commonest)
	for len(words) < vocabularySize {
		parts := []string{pick(onsets), pick(vowels), pick(codas)}
		for longer := 500; longer < len(words); longer *= 40 { // rare words are long
			parts = append(parts, pick(onsets), pick(vowels), pick(codas))
		}
		words = append(words, strings.Join(parts, "")+pick(endings))
	}
	return words
})

func newCorpus(seed uint64) *corpus {
	random := rand.New(rand.NewPCG(seed, 2))
	return &corpus{random, rand.NewZipf(random, 1.12, 2.7, vocabularySize-1), vocabulary()}
}

func (c *corpus) word() string { return c.words[c.zipf.Uint64()] }

// subject returns a word that is no stop word, as often as the pages have it.
func (c *corpus) subject() string {
	stopWords := uint64(strings.Count(commonest, " ") + 2)
	for {
		if rank := c.zipf.Uint64(); rank >= stopWords {
			return c.words[rank]
		}
	}
}

func (c *corpus) subjects(count int) string {
	words := make([]string, count)
	for i := range words {
		words[i] = c.subject()
	}
	return strings.Join(words, " ")
}

// page returns gemtext of 5,000 bytes on average, with a long tail. It keeps returning to the words of its title.
func (c *corpus) page(links int) string {
	size := int(2950 * math.Exp(c.random.NormFloat64()))
	title := []string{c.subject(), c.subject(), c.subject(), c.subject()}
	var page strings.Builder
	fmt.Fprintf(&page, "# %s\n\n", strings.Join(title, " "))
	for page.Len() < size {
		for range 5 + c.random.IntN(20) {
			if c.random.IntN(30) == 0 {
				page.WriteString(title[c.random.IntN(len(title))] + " ")
			}
			page.WriteString(c.word() + " ")
		}
		page.WriteString(c.word() + [...]string{". ", ". ", ", ", ".\n\n"}[c.random.IntN(4)])
	}
	fmt.Fprintf(&page, "\n=> ./ Home\n=> %d.gmi %s %s\n", c.random.IntN(links), c.subject(), c.subject())
	return page.String()
}

// query returns keywords, a question, a phrase, a prefix or a choice, in turn.
func (c *corpus) query(n int) string {
	forms := []string{
		"%s", "%s %s", "%s %s", "%s %s %s", "what is the %s of a %s %s?", "how does he %s the %s with %s and %s %s?",
		`"%s %s"`, "%.4s* %s", "%s OR %s", "%s %s -%s",
	}
	form := forms[n%len(forms)]
	words := make([]any, strings.Count(form, "%"))
	for i := range words {
		words[i] = c.subject()
	}
	return fmt.Sprintf(form, words...)
}
