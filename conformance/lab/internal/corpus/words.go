package corpus

import "strings"

// Each list runs from common to rare.
var (
	nouns = strings.Fields(`day house garden server letter road morning book window river kitchen machine
		winter neighbour radio table station library notebook bicycle evening market weather program harbour
		archive orchard keyboard journey workshop bridge recipe battery village terminal camera meeting forest
		printer ladder protocol kettle island manual antenna cellar timetable compiler meadow lantern catalogue
		ferry chimney password blanket telescope allotment footpath typewriter greenhouse estuary spreadsheet
		lighthouse accordion thermostat hedgerow manuscript capacitor sourdough almanac viaduct modem compost`)
	adjectives = strings.Fields(`old small new good long quiet cold little simple early heavy strange broken
		warm empty slow careful narrow cheap bright familiar local damp patient second-hand noisy tidy distant
		stubborn faded wooden spare reliable crooked modest dusty unfinished handmade peculiar overgrown`)
	verbs = strings.Fields(`found made left kept took opened moved watched fixed carried checked built bought
		cleaned followed noticed remembered replaced painted measured borrowed described tested visited
		mended ignored sketched counted packed restored labelled photographed abandoned rewired dismantled`)
	subjects = []string{
		"I", "we", "she", "he", "they", "my brother", "a friend", "nobody", "the owner", "someone", "our teacher",
		"Marta", "the last tenant", "Okafor", "a reader", "my grandmother", "the night shift", "Yusuf",
	}
	places = strings.Fields(`in at on near behind beside under from inside beyond opposite above`)
	times  = []string{
		"yesterday", "last week", "in the end", "after lunch", "at first", "for a while", "on Sunday", "years ago",
		"once again", "before dawn", "in 1998", "by accident", "around 4:30", "during the storm", "every other spring",
	}
	joins = []string{", and ", ", but ", " because ", ", so ", " while ", " before ", ", although ", "; ", " until "}

	french = strings.Fields(`le la de et à un une été déjà très où français hôtel forêt naïve élève garçon
		château rivière fenêtre matin journée près bibliothèque marché chemin lettre hiver théâtre goût`)
	japanese = strings.Fields(`の は を に が と で 今日 朝 川 庭 手紙 古い 静かな 図書館 自転車 見つけた 直した
		天気 台所 駅 冬 友人 機械 読んだ 小さな 港 記録 ラジオ サーバー 歩いた 窓 市場 夕方 橋 写真`)
)
