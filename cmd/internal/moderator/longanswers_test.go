package moderator_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/archive/history"
	"github.com/induna/induna/cmd/internal/club/roster"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func crowdAddress(n int) string { return fmt.Sprintf("crowd%d@club.test", n) }

// crowd adds rated members called Pat Number0, Pat Number1 and so on, the first being the best.
func (c *clubhouse) crowd(members int) *clubhouse {
	file := []byte("Name,Email,Rating,Games\n")
	for n := range members {
		file = fmt.Appendf(file, "Pat Number%d,%s,%d,20\n", n, crowdAddress(n), 3900-n)
	}
	_, err := c.ImportRoster(admin.Roster{File: file, Options: roster.Options{Quiet: true}})
	c.must(err)
	return c
}

// handIn is deliver with nothing done after the letter's own transaction.
func (c *clubhouse) handIn(raw string) message.Arrival {
	arrival := c.arrival(raw)
	_, err := c.Receive(arrival)
	c.must(err)
	return arrival
}

// sendable returns the letters that the outbox could send now.
func (c *clubhouse) sendable() (letters []message.Outgoing) {
	c.must(c.Store.View(func(tx *store.Tx) error {
		queue, err := tx.Outbox().Sendable()
		for _, q := range queue {
			queued, err := tx.Outbox().Message(q)
			c.must(err)
			letters = append(letters, queued.Letter)
		}
		return err
	}))
	return letters
}

var nextPage = regexp.MustCompile(`For the next, reply:\s+(.*)`)

// allPages asks a question, and then does just as each page says.
func allPages(ask func(typed string) message.Outgoing, question string) (pages []string) {
	for {
		text := ask(question).Text
		pages = append(pages, text)
		next := nextPage.FindStringSubmatch(text)
		if next == nil {
			return pages
		}
		question = next[1]
	}
}

func TestARepeatedQuestionIsAnsweredOnce(t *testing.T) {
	c := society(t, "Anne", "Bob").crowd(30)
	c.start("g", "zuluwar", "zulu="+bob, "british="+anne)
	for question, once := range map[string]string{
		"STANDINGS\nratings\nSTANDINGS PAGE 1\n":        "Pat Number29",
		"GAMES\ngames\nSUMMARY\n":                       "Bob as Zulu",
		"MEMBERS\nWHO\nMEMBERS\n":                       "Pat Number29",
		"PROFILE Bob\nWHOIS bob\nPROFILE Player 3\n":    "This is Bob",
		strings.Repeat("ODDS 9 RIFLES AGAINST 20\n", 3): "trial battles",
	} {
		answer := c.does(anne, strings.Repeat(question, 333))[anne].Text
		if strings.Count(answer, once) != 1 || len(answer) > 4000 {
			t.Errorf("999 lines of %q had an answer of %d bytes:\n%.2000s", question, len(answer), answer)
		}
	}
	if answer := c.afresh(eve, "", strings.Repeat("STANDINGS\n", 999))[eve].Text; strings.Count(answer, "Pat Number29") != 1 {
		t.Errorf("a stranger was sent\n%.2000s", answer)
	}
	answer := c.order(bob, "g", strings.Repeat("ODDS 9 RIFLES AGAINST 20\nHISTORY\n", 400))[bob].Text
	if strings.Count(answer, "trial battles") != 1 || strings.Count(answer, "the game began") != 1 {
		t.Errorf("a seat was sent\n%.2000s", answer)
	}
}

func TestQuestionsOverTheLimitAreNamed(t *testing.T) {
	c := society(t, "Anne").crowd(12)
	var typed string
	for n := range 12 {
		typed += fmt.Sprintf("PROFILE Pat Number%d\n", n)
	}
	c.does(anne, typed+"ZONE Oslo", "This is Pat Number9,", "!This is Pat Number10", "| PROFILE Pat Number10 | PROFILE Pat Number11", "Europe/Oslo")
}

func TestListsComeInPagesThatSayWhatToSendNext(t *testing.T) {
	const members = 450
	c := society(t, "Anne").crowd(members)
	c.must(c.UpdateStore(func(tx *store.Tx) error {
		ladder := store.Ladder{Rules: "zuluwar"}
		for n := range members {
			member, err := tx.Members().ByAddress(crowdAddress(n))
			c.must(err)
			ladder.Rungs = append(ladder.Rungs, store.Rung{Member: member.ID})
			c.must(tx.Offers().Put(store.Offer{Number: n + 1, GameSpec: store.GameSpec{Rules: "zuluwar"}, Seats: 2, Takers: []store.Taker{{Member: member.ID}}}))
		}
		return tx.Ladders().Put(ladder)
	}))
	ask := func(typed string) message.Outgoing { return c.does(master, typed)[master] }
	name := regexp.MustCompile(`Number\d+`)
	for question, want := range map[string]int{"MEMBERS": 3, "ROSTER": 3, "STANDINGS": 3, "RATINGS Zulu War": 3, "LADDER zuluwar": 3, "WANTED": 5} {
		pages := allPages(ask, question)
		names := name.FindAllString(strings.Join(pages, ""), -1)
		distinct := slices.Compact(slices.Sorted(slices.Values(names)))
		if len(pages) != want || len(names) != members || len(distinct) != members {
			t.Errorf("%s has %d pages with %d names, of which %d differ", question, len(pages), len(names), len(distinct))
		}
	}
	c.does(anne, "standings page 2", "201 - Pat Number200", "page 2 of 3")
	c.does(anne, "LADDER PAGE 3", "450. Pat Number449")
	c.does(anne, "LADDER JOIN", "rung 451", "451. Anne", "!Number0")
	c.does(anne, "MEMBERS PAGE 9", "There is no page 9", "only 3 pages")
	c.cannot(anne, "MEMBERS PAGE 0", "The first is PAGE 1")
	c.cannot(anne, "ROSTER PAGE 2", "Only a master")
	whole, err := c.Command(admin.MasterCommand{Lines: []string{"ROSTER"}})
	if got := len(name.FindAllString(whole, -1)); err != nil || got != members {
		t.Errorf("the host's roster has %d names, %v", got, err)
	}
}

func TestGamesComeInPages(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.start("g", "table", "north="+anne, "south="+bob)
	g := c.game()
	c.must(c.UpdateStore(func(tx *store.Tx) error {
		for n := range 120 {
			g.Name = fmt.Sprintf("t%03d", n)
			c.must(tx.Games().Put(g))
			c.must(tx.Seats().Reindex(g.Name, nil, g.Seats))
		}
		return nil
	}))
	c.does(anne, "GAMES", "t098", "!t099", "There are 21 more", "GAMES PAGE 2")
	c.does(anne, "GAMES PAGE 2", "!t098", "t099", "t119", "page 2 of 2")
	c.does(anne, "PROFILE Bob", "!t099", "PROFILE Player 3 PAGE 2")
	c.does(anne, "PROFILE Player 3 PAGE 2", "t099")
}

func TestALongAnswerWaitsInItsPlaceAndHoldsUpNobodyElse(t *testing.T) {
	c := atTable(t, "sampler")
	asked := c.handIn(c.answer(c.about[anne+" g"], anne, "ROLL 1d6 for luck\nHISTORY\nMEMBERS"))
	c.handIn(c.answer(c.about[bob+" g"], bob, "PRESS north: Good evening."))
	if letters := c.sendable(); len(letters) != 2 || letters[0].To != bob || letters[1].To != bob {
		t.Fatalf("before the answer was written, %d letters could go", len(letters))
	}

	// After a crash the letter is fetched again, and the answer may be begun twice.
	pending, err := c.Unwritten()
	c.must(err)
	_, err = c.Receive(asked)
	c.must(err)
	c.must(c.WriteAll())
	c.must(c.Write(pending[0]))
	toAnne := slices.DeleteFunc(c.sendable(), func(l message.Outgoing) bool { return l.To != anne })
	if len(toAnne) != 2 {
		t.Fatalf("Anne has %d letters", len(toAnne))
	}
	c.says(toAnne[0], "for luck", "the game began", "challenged by name", "!Good evening", "!is not in this letter")
	c.says(toAnne[1], "Good evening")
	c.handIn(c.answer(toAnne[0], anne, "ROLL 1d6 again"))
	if steps := c.game().Ledger.Proof.Step; steps != 2 {
		t.Errorf("a reply to the answer left the table at step %d", steps)
	}
}

func TestAResentLetterGetsItsLongAnswerAgain(t *testing.T) {
	c := atTable(t, "sampler")
	opening := c.about[anne+" g"]
	first := c.deliver(c.answer(opening, anne, "ROLL 1d6\nHISTORY"))[anne]
	again := c.deliver(c.answer(opening, anne, "ROLL 1d6\nHISTORY"))[anne]
	if again.Text != first.Text || c.game().Ledger.Proof.Step != 1 {
		t.Errorf("the second answer is\n%s", again.Text)
	}
}

func TestAnAnswerThatCannotBeMadeLosesNoReceipt(t *testing.T) {
	c := atTable(t, "sampler")
	c.handIn(c.answer(c.about[anne+" g"], anne, "ROLL 1d6 for luck\nHISTORY 1"))
	c.must(c.UpdateStore(func(tx *store.Tx) error {
		g, err := tx.Games().Get("g")
		c.must(err)
		g.Ledger.Entries = 1 // So its journal cannot be told as far as the letter wants.
		return tx.Games().Put(g)
	}))
	c.says(c.collect()[anne], "for luck", "The answer to HISTORY 1 is not in this letter")
}

// countingGame counts the positions that are restored, as one is for each step told.
type countingGame struct {
	engine.Game
	restored *int
}

func (g countingGame) Restore(saved []byte) (engine.State, error) {
	*g.restored++
	return g.Game.Restore(saved)
}

func TestHistoryTellsOnlyItsPage(t *testing.T) {
	const rolls = 270
	c := atTable(t, "sampler")
	c.must(c.Update(func(tx *moderator.Tx) error {
		g, err := tx.Games.Load("g")
		c.must(err)
		for n := range rolls {
			lines := []string{fmt.Sprintf("ROLL 1d6 shot%d", n)}
			if n < 8 || n == 50 {
				lines = append(lines, "DONE")
			}
			c.must(g.Apply(engine.Act{Kind: engine.ActOrders, Role: g.Status.WaitingFor[0], At: c.now, Lines: lines}))
		}
		return nil
	}))
	c.collect()

	replayer, err := c.Replayer("g", c.Zone)
	c.must(err)
	told := 0
	replayer.Game = countingGame{replayer.Game, &told}
	// A replay that went on past the turn would fail here.
	replayer.Record.Entries[20].Orders = []string{"ROLL 9d9"}
	third := &templates.History{Turn: 3}
	c.must(replayer.FillPage("north", third, history.FileLimit{}))
	if len(third.Steps) != 2 || told != 2 {
		t.Errorf("turn 3 has %d steps, for which %d were told", len(third.Steps), told)
	}

	ask := func(typed string) message.Outgoing { return c.order(anne, "g", typed)[anne] }
	pages := allPages(ask, "HISTORY")
	steps := regexp.MustCompile(`STEP \d+,`).FindAllString(strings.Join(pages, ""), -1)
	if len(pages) != 3 || len(steps) != rolls+1 || steps[rolls] != fmt.Sprintf("STEP %d,", rolls) {
		t.Errorf("HISTORY has %d steps on %d pages", len(steps), len(pages))
	}
	if !strings.Contains(pages[0], "record is attached") || len(c.RenderRich(c.queued[anne]).Enclosures) != 0 {
		t.Error("the record should come with the first page alone")
	}
	c.says(ask("HISTORY 5"), "STEP 9,", "STEP 28,", "!STEP 29,", "HISTORY 5 PAGE 2")
	if html := c.RenderRich(c.queued[anne]).HTML; !strings.Contains(html, "HISTORY 5 PAGE 2") {
		t.Errorf("the HTML does not say how to go on:\n%.500s", html)
	}
	c.says(ask("history page 7"), "There is no page 7", "only 3 pages")
}

func TestLongPressFillsPagesOnlyForItsReaders(t *testing.T) {
	c := atTable(t, "sampler", "north", "south", "west")
	for n := range 8 {
		c.order(anne, "g", fmt.Sprintf("PRESS south:\nPart%d\n%sEND PRESS", n, strings.Repeat(strings.Repeat("word ", 12)+"\n", 700)))
	}
	pages := allPages(func(typed string) message.Outgoing { return c.order(bob, "g", typed)[bob] }, "HISTORY")
	if parts := strings.Count(strings.Join(pages, ""), "| Part"); len(pages) != 3 || parts != 8 {
		t.Errorf("its reader has %d parts on %d pages", parts, len(pages))
	}
	c.says(c.order(carol, "g", "HISTORY")[carol], "!Part", "!page")
}

// allocations counts those of one letter's own transactions, as a measure of their work.
func (c *clubhouse) allocations(from, typed string) float64 {
	defer c.collectAll()
	return testing.AllocsPerRun(1, func() {
		c.now = c.now.Add(1e9)
		c.handIn(c.answer(c.about[from+" "], from, typed))
	})
}

// collectAll empties the outbox of any number of letters, and counts them by address.
func (c *clubhouse) collectAll() map[string]int {
	c.must(c.WriteAll())
	sent := map[string]int{}
	c.must(c.Store.Update(func(tx *store.Tx) error {
		queue, err := tx.Outbox().All()
		for _, q := range queue {
			sent[q.To]++
			c.must(tx.Outbox().Delete(q))
		}
		return err
	}))
	return sent
}

func TestALettersWorkDoesNotGrowWithTheClub(t *testing.T) {
	const members = 1500
	small, large := society(t, "Anne").crowd(20), society(t, "Anne").crowd(members)
	for _, typed := range []string{
		"STANDINGS\nMEMBERS\nROSTER\nGAMES\nWANTED", "PROFILE Pat Number7", "PROFILE Pat", "PROFILE Anen", "PROFILE Number7, Pat",
		"NAME Mona Lisa", "CHECK\nCHALLENGE Anne", "APPEAL: Hello.", "BAN nobody@club.test", "CHECK\nBROADCAST: Hello.",
		"CHALLENGE " + strings.Repeat("Anne ", 3000),
	} {
		// To read a member takes several.
		if more := large.allocations(master, typed) - small.allocations(master, typed); more > members/2 {
			t.Errorf("%.40q takes %v more allocations among %d members", typed, more, members)
		}
	}
	large.cannot(anne, "CHALLENGE Pat", "Pat Number7 (Player 10) or someone else")
	large.cannot(anne, "CHALLENGE Pat Nubmer1499", "Pat Number")
	large.cannot(anne, "CHALLENGE Mnoa", "Is it Mona Lisa?")
	large.cannot(anne, "NAME pat number1499", "Another member is called")
	large.cannot(anne, "CHALLENGE "+strings.Repeat("Pat ", 3000), "more than 200 words")
	large.cannot(anne, strings.Repeat("PRACTICE\n", 11), "at most 10 PRACTICE commands")
}

func TestNewsForManyIsWrittenInBatches(t *testing.T) {
	const members = 40
	c := society(t, "Anne").crowd(members)
	c.does(anne, "NEWSLETTER OFF")
	c.handIn(c.answer(c.about[master+" "], master, "TOURNAMENT spring SWISS\nBROADCAST: Friday."))
	if n := len(c.sendable()); n != 1 {
		t.Errorf("the master's own transaction wrote %d letters", n)
	}
	_, err := c.Circulate()
	c.must(err)
	letters := c.sendable()
	if len(letters) != 9 {
		t.Fatalf("after one batch there are %d letters", len(letters))
	}
	c.says(letters[1], "Friday", "!spring")
	c.says(letters[2], "Friday", "ENTER spring")
	c.eachOnce(c.collectAll(), members+2)
}

func (c *clubhouse) eachOnce(sent map[string]int, readers int) {
	c.t.Helper()
	for to, letters := range sent {
		if letters != 1 {
			c.t.Errorf("%s was sent %d letters", to, letters)
		}
	}
	if len(sent) != readers {
		c.t.Errorf("%d were written to, and not %d", len(sent), readers)
	}
}

func TestALargeClubsNewsletterIsOnePage(t *testing.T) {
	c := society(t).crowd(210)
	c.Newsletter = 30 * day
	c.does(master, "POST")
	c.must(c.Drained(c.now))
	c.now = c.now.Add(29 * day)
	c.does(master, "POST")
	c.now = c.now.Add(day)
	c.must(c.Drained(c.now))
	_, err := c.Circulate()
	c.must(err)
	letters := c.sendable()
	c.says(letters[len(letters)-1], "Newsletter", "Pat Number199", "!Pat Number200", "reply STANDINGS")

	c.collectAll()
	c.does(master, "BROADCAST: Friday.")
	if rank := c.ranks[crowdAddress(0)]; rank != store.Bulletin {
		t.Errorf("a broadcast to so many has the rank %d, and would hold up receipts", rank)
	}
}

func TestALargeRoundStartsInBatches(t *testing.T) {
	const entrants = 40
	c := society(t).crowd(entrants)
	c.does(master, "TOURNAMENT spring SWISS")
	c.must(c.UpdateStore(func(tx *store.Tx) error {
		spring, err := tx.Tournaments().Get("spring")
		c.must(err)
		for n := range entrants {
			spring.Entrants = append(spring.Entrants, store.Entrant{Member: store.MemberID(n + 2)})
		}
		return tx.Tournaments().Put(spring)
	}))
	c.does(master, "START spring")
	var batches []int
	c.onEachEvent(func(sent post) {
		if len(sent) > 0 {
			batches = append(batches, len(sent))
		}
	})
	c.must(c.Drained(c.now))
	if !slices.Equal(batches, []int{32, 8}) {
		t.Errorf("the first reports went in batches of %v", batches)
	}
}

func TestALongCareerIsErasedInBatches(t *testing.T) {
	c := society(t, "Anne", "Bob")
	for _, game := range []string{"a", "b"} {
		c.start(game, "table", "north="+anne, "south="+bob)
		c.order(anne, game, "PRESS south: Meet me at the ford.")
		c.order(anne, game, "RESIGN")
		c.must(c.UpdateStore(func(tx *store.Tx) error {
			g, err := tx.Games().Get(game)
			c.must(err)
			g.Ledger.Entries = 2000
			return tx.Games().Put(g)
		}))
	}
	id := c.member(anne).ID
	progress := func() (press int, purging bool) {
		c.must(c.Store.View(func(tx *store.Tx) error {
			for _, game := range []string{"a", "b"} {
				all, err := tx.Press().All(game)
				c.must(err)
				press += len(all)
			}
			_, err := tx.Purges().Get(id)
			purging = err == nil
			return nil
		}))
		return press, purging
	}
	c.does(anne, "FORGET ME")
	c.says(c.reply(anne, "CONFIRM\n")[anne], "erased")
	if press, purging := progress(); press != 1 || purging {
		t.Errorf("after the letter, %d pieces of press are left, and the purge has begun: %t", press, purging)
	}
	c.must(c.Drained(c.now))
	if press, purging := progress(); press != 0 || !purging {
		t.Errorf("after the timer, %d pieces of press are left, and the purge has begun: %t", press, purging)
	}
}
