package match

import (
	"strings"
	"sync"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
)

// Stem reduces the forms of a folded English word to one. It keeps the first two bytes of any that is not irregular.
// It is slow enough for callers to remember its answers.
func Stem(word string) string {
	if base, ok := irregularForms()[word]; ok {
		word = base
	}
	if !isEnglish(word) {
		return word
	}
	env := snowballstem.NewEnv(word)
	english.Stem(env)
	return env.Current()
}

// isEnglish reports whether a folded word has only the letters that English has.
func isEnglish(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

// irregularForms leads from a form to its base. Forms that are words of their own, such as left and saw, are not here.
var irregularForms = sync.OnceValue(func() map[string]string {
	bases := map[string]string{}
	for entry := range strings.FieldsSeq(irregulars) {
		base, forms, _ := strings.Cut(entry, ":")
		for form := range strings.SplitSeq(forms, ",") {
			bases[form] = base
		}
	}
	return bases
})

const irregulars = `
	become:became begin:began,begun break:broke,broken bring:brought build:built burn:burnt buy:bought catch:caught
	child:children choose:chose,chosen come:came deal:dealt die:dying dig:dug draw:drew,drawn dream:dreamt
	drink:drank,drunk drive:drove,driven eat:ate,eaten fall:fell,fallen feed:fed feel:felt fight:fought find:found
	fly:flew,flown foot:feet forget:forgot,forgotten freeze:froze,frozen get:got,gotten give:gave,given
	go:went,gone,goes goose:geese grow:grew,grown half:halves hang:hung hear:heard hide:hid,hidden hold:held
	index:indices keep:kept knife:knives know:knew,known learn:learnt lie:lying loaf:loaves lose:lost make:made
	man:men mean:meant meet:met mouse:mice pay:paid ride:rode,ridden run:ran say:said see:seen seek:sought sell:sold
	send:sent shake:shook,shaken shelf:shelves shoot:shot,shots sing:sang,sung sink:sank,sunk sit:sat sleep:slept
	speak:spoke,spoken spend:spent stand:stood steal:stole,stolen stick:stuck swim:swam,swum take:took,taken
	teach:taught tell:told thief:thieves think:thought,thoughts throw:threw,thrown tie:tying tooth:teeth
	understand:understood wake:woke,woken wear:wore,worn wife:wives wolf:wolves woman:women write:wrote,written`

// IsStopWord reports whether a folded word says nothing about a subject.
func IsStopWord(word string) bool { return stopWordSet()[word] }

var stopWordSet = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(stopWords) {
		set[word] = true
	}
	return set
})

const stopWords = `
	a about after again all also am an and any anybody anyone anything are arent as at be because been before being
	between both but by can cant cannot could couldnt did didnt do does doesnt doing dont during each either else
	ever for from had has have havent having he her here hers herself him himself his how i im ive if in into is
	isnt it its itself just many me might much must my myself no nor not of on onto or other our ours shall she
	should so some somebody someone something such than that the their theirs them themselves then there these they
	theyre this those to too until upon us very via was wasnt we weve were what when where whether which while who
	whom whose why will with within wont would wouldnt you youre youve your yours yourself`

// framingWords are those with which a question points at a text or its author: "the post where he mentions tea".
var framingWords = sync.OnceValue(func() []string {
	return strings.Fields(`
		according article articles author authors blog blogger describe described describes discuss discussed
		discusses entry explain explained explains happen happened happens mention mentioned mentions opinion opinions
		page pages post posts said say says talk talked talks tell tells think thinks thought thoughts view views write
		writer writes wrote`)
})

// areRelated reports whether two stems are likely to share a root, as america and american do.
func areRelated(stem, other string) bool {
	const shortestRoot, longestEnding = 4, 2
	shared := 0
	for shared < min(len(stem), len(other)) && stem[shared] == other[shared] && isASCIILetter(stem[shared]) {
		shared++
	}
	if shared == min(len(stem), len(other)) {
		return shared >= shortestRoot
	}
	return shared > shortestRoot && len(stem)-shared <= longestEnding
}

// completions returns the stems of the words that start with prefix, where the stem itself does not:
// runni* must find running, which is indexed as run.
func completions(prefix string) (stems []string) {
	const endings = "s e y ed er ly al ic ies ied ing ion ity ive ism ize ous ful ate ical able ible ance ence " +
		"ment ness ation ative ional ization"
	add := func(word string) {
		if stemmed := Stem(word); !strings.HasPrefix(stemmed, prefix) {
			stems = append(stems, stemmed)
		}
	}
	add(prefix)
	const shortestStem = 3
	for ending := range strings.FieldsSeq(endings) {
		for typed := 1; typed < len(ending); typed++ {
			if len(prefix)-typed >= shortestStem && strings.HasSuffix(prefix, ending[:typed]) {
				add(prefix + ending[typed:])
			}
		}
	}
	return stems
}

// regionalVariants returns how a word might be spelled on the other side of the Atlantic. Most are no words.
func regionalVariants(word string) (variants []string) {
	const shortest, kept = 5, 2
	if len(word) < shortest {
		return nil
	}
	differences := [...][2]string{{"our", "or"}, {"is", "iz"}, {"ys", "yz"}, {"tre", "ter"}, {"ence", "ense"}}
	for _, spellings := range differences {
		for i, spelling := range spellings {
			if at := strings.LastIndex(word, spelling); at >= kept {
				variants = append(variants, word[:at]+spellings[1-i]+word[at+len(spelling):])
			}
		}
	}
	return variants
}
