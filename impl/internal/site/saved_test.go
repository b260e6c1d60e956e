package site_test

import (
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
)

// misbehaviours are what a server may send in place of a page.
var misbehaviours = []func(page string, step int) string{
	func(string, int) string { return "51\r\n" },
	func(string, int) string { return "41\r\n" },
	func(string, int) string { return "60\r\n" },
	func(string, int) string { return "10 Name\r\n" },
	func(string, int) string { return "31 /\r\n" },
	func(string, int) string { return "31 /0\r\n" },
	func(string, int) string { return "31 gemini://127.0.0.1:1/\r\n" },
	func(string, int) string { return "" },
	func(string, int) string { return gemtext },
	func(string, int) string { return "20 image/png\r\nxx" },
	func(page string, _ int) string { return gemtext + page[:len(page)/2] },
	func(_ string, step int) string { return gemtext + "For sale to " + wordFor(1000+step) },
	func(page string, _ int) string { return gemtext + page },
}

func TestASavedTextSurvivesWhateverItsServerDoes(t *testing.T) {
	t.Parallel()
	for seed := range uint64(6) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			simulate(t, fake.Gemini, func(t *testing.T, s scene) {
				checkSurvival(t, s, rand.New(rand.NewPCG(seed, 1)))
			}, withoutCache, withRobots, func(s *settings.Settings) { s.Gemini.RobotsCacheTTLSeconds = 0 })
		})
	}
}

func checkSurvival(t *testing.T, s scene, random *rand.Rand) {
	const posts = 4
	textOf := func(post int) string { return "Dear diary, today I brewed " + wordFor(post) + "\n" }
	publishPosts(s.Server, posts, textOf)
	assert.NoError(t, s.save(s.URL("/")).Err)

	for step := range 25 {
		misbehave := misbehaviours[random.IntN(len(misbehaviours))]
		for post := range posts {
			if random.IntN(3) > 0 {
				s.Serve(fmt.Sprint("/", post), misbehave(textOf(post), step))
			}
		}
		s.Serve("/", misbehaviours[min(random.IntN(30), len(misbehaviours)-1)]("Posts\n=> /0\n", step))
		s.Serve("/robots.txt", []string{"20 text/plain\r\nUser-agent: *\nDisallow: /\n", "51\r\n"}[min(random.IntN(8), 1)])
		time.Sleep(25 * time.Hour)
		// Each of these may fail. What counts is what the library has afterwards.
		switch random.IntN(3) {
		case 0:
			_, _ = s.trySearch(model.SearchArguments{URL: s.URL("/"), Query: "tea", Refresh: true})
		case 1:
			_, _ = s.read(model.ReadArguments{URL: s.URL(fmt.Sprint("/", random.IntN(posts)))})
		default:
			s.save(s.URL("/"))
		}
	}

	for post := range posts {
		url := s.URL(fmt.Sprint("/", post))
		hits := s.search("", wordFor(post)).Hits
		if len(hits) != 1 || hits[0].URL != url {
			t.Fatalf("post %d: the hits are %+v", post, hits)
		}
		args := model.ReadArguments{URL: url, Saved: true}
		if hits[0].SavedAt != (model.Instant{}) {
			args.AsOf = hits[0].SavedAt.String()
		}
		page, err := s.read(args)
		if err != nil || *page.Text != textOf(post) {
			t.Fatalf("post %d: read %+v, %v", post, page, err)
		}
	}
}

func TestThirtySyncsOfPagesWithAClockHardlyGrowTheFile(t *testing.T) {
	t.Parallel()
	const posts, wordsInAPost = 20, 400
	r := newReader(t)
	server := apptest.Site(t, fake.Spartan)
	sizeAfterSync := func(day int) int64 {
		stamp := time.Unix(1_800_000_000+int64(day)*86_471, 0).UTC().Format(time.UnixDate)
		publishPosts(server, posts, func(post int) string {
			random := rand.New(rand.NewPCG(uint64(post), 1))
			var text strings.Builder
			for range wordsInAPost {
				text.WriteString(wordFor(random.IntN(5000)) + " ")
			}
			return text.String() + "\nGenerated on " + stamp
		})
		outcome := r.save(server.URL("/"))
		if outcome.Err != nil || outcome.New+outcome.Changed < posts || outcome.Superseded > 0 {
			t.Fatalf("day %d: %+v", day, outcome)
		}
		r.age(25 * time.Hour)
		file, err := os.Stat(r.path())
		assert.NoError(t, err)
		return file.Size()
	}
	first := sizeAfterSync(0)
	for day := 1; day <= 30; day++ {
		if size := sizeAfterSync(day); size > first+first/10 {
			t.Fatalf("after %d days the file has grown from %d bytes to %d", day, first, size)
		}
	}
}

func TestAPageKeepsItsOldestAndItsLongestVersions(t *testing.T) {
	t.Parallel()
	r := newReader(t, inMemory)
	server := apptest.Site(t, fake.Spartan)
	texts := []string{"First", "The second and real text of the page"}
	for notice := range 10 {
		texts = append(texts, "Sold to "+wordFor(notice))
	}
	for _, text := range texts {
		server.Serve("/", spartanGemtext+text)
		assert.NoError(t, r.save(server.URL("/")).Err)
	}
	page, err := r.read(model.ReadArguments{URL: server.URL("/"), Saved: true})
	assert.NoError(t, err)
	if len(page.Versions) != 6 || r.search("", "first").TotalHits != 1 || r.search("", "real").TotalHits != 1 {
		t.Errorf("the versions are %v", page.Versions)
	}
}

func TestWhatIsNotMadeOfWordsIsKeptToo(t *testing.T) {
	t.Parallel()
	for name, texts := range map[string][2]string{
		"a drawing": {"# Cat\n```\n /\\_/\\\n( -.- )\n```\n", "# Cat\nRemoved."},
		"a number":  {"42", "404"},
		"a table":   {"# Rain\n" + strings.Repeat("81 64 70\n", 9), "# Rain\n" + strings.Repeat("0 0 0\n", 9)},
	} {
		r := newReader(t, inMemory)
		server := apptest.Site(t, fake.Gemini)
		for _, text := range texts {
			server.Serve("/", gemtext+text)
			assert.NoError(t, r.save(server.URL("/")).Err)
		}
		page, err := r.read(model.ReadArguments{URL: server.URL("/"), AsOf: "2000"})
		if err != nil || *page.Text != texts[0] {
			t.Errorf("%s: read %+v, %v", name, page, err)
		}
	}
}

func TestALogThatDropsAnEntryEachDayKeepsNearlyAllOfItsFirstText(t *testing.T) {
	t.Parallel()
	const entries, wordsInAnEntry = 30, 12
	r := newReader(t, inMemory)
	server := apptest.Site(t, fake.Spartan)
	for day := range entries + 1 {
		var log strings.Builder
		for entry := day; entry < day+entries; entry++ {
			log.WriteString(strings.Repeat(wordFor(entry)+" ", wordsInAnEntry) + "\n")
		}
		server.Serve("/", spartanGemtext+log.String())
		assert.NoError(t, r.save(server.URL("/")).Err)
	}
	for entry := 1; entry < entries; entry++ {
		if !r.has(wordFor(entry)) {
			t.Errorf("entry %d is lost", entry)
		}
	}
}

func TestATableThatDropsAShortRowEachDayKeepsNearlyAllOfItsFirstText(t *testing.T) {
	t.Parallel()
	const rows = 30
	r := newReader(t, inMemory)
	server := apptest.Site(t, fake.Spartan)
	for day := range rows + 1 {
		var table strings.Builder
		for row := day; row < day+rows; row++ {
			fmt.Fprintln(&table, 1000+row, 2000+row, wordFor(row))
		}
		server.Serve("/", spartanGemtext+table.String())
		if outcome := r.save(server.URL("/")); outcome.Err != nil || outcome.StartReplaced {
			t.Fatalf("day %d: %+v", day, outcome)
		}
	}
	if !r.has(wordFor(2)) {
		t.Error("the third row is lost")
	}
}

func TestATextThatKeepsComingBackPushesOutNoOther(t *testing.T) {
	t.Parallel()
	r := newReader(t, inMemory)
	server := apptest.Site(t, fake.Spartan)
	texts := []string{"First", "The second text"}
	for range 6 {
		texts = append(texts, "A third one, which is longer than any", "Down")
	}
	for _, text := range texts {
		server.Serve("/", spartanGemtext+text)
		assert.NoError(t, r.save(server.URL("/")).Err)
	}
	if !r.has("second") {
		t.Error("the second text is lost")
	}
}

func TestASaveWarnsWhenNoticesTakeThePlaceOfItsPostsButNotWhenTheyGo(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	server := apptest.Site(t, fake.Gemini)
	post := func(post int) string { return "Dear diary, today I brewed " + wordFor(post) }
	var warned []bool
	for _, textOf := range []func(int) string{post, func(int) string { return "Removed" }, post} {
		publishPosts(server, 5, textOf)
		update, err := r.Librarian.SaveNow(t.Context(), call(), model.LibraryUpdateArguments{URL: server.URL("/")})
		assert.NoError(t, err)
		warned = append(warned, update.Site.LastSave.Warning != "")
		r.age(25 * time.Hour)
	}
	if !slices.Equal(warned, []bool{false, true, false}) {
		t.Errorf("the saves warned: %v", warned)
	}
}

func TestAStartPageThatRecoversIsNotCalledReplaced(t *testing.T) {
	t.Parallel()
	const front = "Welcome to my capsule about tea"
	r := newReader(t, inMemory)
	server := apptest.Site(t, fake.Spartan)
	var replaced []bool
	for _, text := range []string{front, "Down", front, "Down"} {
		server.Serve("/", spartanGemtext+text)
		replaced = append(replaced, r.save(server.URL("/")).StartReplaced)
	}
	if !slices.Equal(replaced, []bool{false, true, false, true}) {
		t.Errorf("got %v", replaced)
	}
}

func TestASaveCountsItsStartBesideThePagesThatASearchHasStored(t *testing.T) {
	t.Parallel()
	const limit = 3
	r := newReader(t, inMemory)
	server := capsuleOf(t, pages{"/": "=> c\n=> a/", "/c": "Cherries", "/a/": "=> b", "/a/b": "Bananas"})
	r.search(server.URL("/a/"), "tea")
	assert.NoError(t, r.Sites.Save(t.Context(), site.Order{URL: server.URL("/"), MaxPages: limit}).Err)
	if got := r.search("", "bananas").PagesRead; got != limit {
		t.Errorf("the library has %d pages", got)
	}
}

func TestASearchAroundASavedSiteKeepsOutOfItWhatArchivesMayNotHave(t *testing.T) {
	t.Parallel()
	r := newReader(t, inMemory)
	server := capsuleOf(t, pages{
		"/":            "=> /log/\n=> /open",
		"/open":        "Apples",
		"/log/":        "=> private",
		"/log/private": "Secrets",
		"/robots.txt":  "20 text/plain\r\nUser-agent: archiver\nDisallow: /log/private\nDisallow: /open\r\n",
	})
	assert.NoError(t, r.save(server.URL("/log/")).Err)
	r.search(server.URL("/"), "tea")
	if r.has("secrets") || !r.has("apples") {
		t.Errorf("the search requested %q", server.Paths())
	}
}

func TestTheCopyStandsInWhenANameDoesNotResolve(t *testing.T) {
	t.Parallel()
	r := newReader(t, inMemory, withoutCache)
	server := apptest.Site(t, fake.Gemini)
	publishPosts(server, 1, wordFor)
	r.search(server.URL("/"), "tea")
	protocol := r.Loader.Protocols["gemini"]
	open := protocol.Open
	protocol.Open = func(url string, input *string) (*proto.Target, error) {
		target, err := open(url, input)
		if err == nil {
			target.Receive = func(*pipeline.Conn) (pipeline.Head, io.Reader, error) {
				return pipeline.Head{}, nil, fault.New(model.CodeDNSError, "No such host.")
			}
		}
		return target, err
	}
	r.Loader.Protocols["gemini"] = protocol
	page, err := r.read(model.ReadArguments{URL: server.URL("/0")})
	if err != nil || page.SiteError.Code != model.CodeDNSError {
		t.Errorf("got %+v, %v", page, err)
	}
}
