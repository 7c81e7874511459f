package moderator_test

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/oldfiles"
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/cmd/internal/club/roster"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/store"
)

// bring imports some files, and says what became of each game.
func (c *clubhouse) bring(rated bool, texts ...string) string {
	c.t.Helper()
	r := oldfiles.NewReader(oldfiles.Options{Rules: c.Rules, Zone: time.UTC, Now: c.now, Rated: rated})
	for _, text := range texts {
		c.must(r.Add(oldfiles.Source{Path: "old.txt"}, strings.NewReader(text)))
	}
	done, err := c.ImportOld(admin.OldBatch{Arrivals: slices.Collect(r.Arrivals())})
	c.must(errors.Join(append(r.Faults, err)...))
	if sent := c.collect(); len(sent) > 0 {
		c.t.Errorf("an import sent %v", sent)
	}
	var told []string
	for _, o := range done.Outcomes {
		told = append(told, strings.TrimSpace(fmt.Sprintf("%s %s %s", o.Verdict, o.Name, o.Story)))
	}
	return strings.Join(told, "\n")
}

func (c *clubhouse) brings(want string, rated bool, texts ...string) {
	c.t.Helper()
	if got := c.bring(rated, texts...); !strings.Contains(got, want) {
		c.t.Errorf("want %q, got\n%s", want, got)
	}
}

// roll lists every member, with their overall rating's value and games.
func (c *clubhouse) roll() string {
	c.t.Helper()
	people, err := c.People()
	c.must(err)
	var lines []string
	c.must(c.Store.View(func(tx *store.Tx) error {
		for _, p := range people {
			r, _ := tx.Ratings().Get(store.Overall, store.MemberID(p.Number))
			lines = append(lines, fmt.Sprintf("%s %s %.0f/%d", p.Name, p.Membership, r.Value, r.Games))
		}
		return nil
	}))
	return strings.Join(lines, "; ")
}

const oldResults = "date,game,players,sides,outcome\n" +
	"1999-05-01,Zulu War,A. Smith; Old Tom,Zulu; British,Old Tom\n" +
	"1998-05-01,Zulu War,Bob; Old Tom,Zulu; British,Bob\n"

// judged is the Judge's letter for a movement phase of a duel.
func judged(season string, year int, lines ...string) string {
	return fmt.Sprintf("Subject: USEF:verdun - %c%dM Results\n\n:: Judge: USEF  Game: Verdun  Variant: Standard\n\n"+
		"Movement results for %s of %[2]d.  (verdun.%03[5]d)\n\n%[4]s\n\nThe next phase of 'verdun' will be Movement for Fall of %[2]d.\n",
		season[0], year, season, strings.Join(lines, "\n"), 1+3*(year-1901))
}

var (
	springOf1901 = judged("Spring", 1901, "France: Army Paris -> Burgundy.", "", "Germany: Army Munich -> Ruhr.")
	springOf1903 = judged("Spring", 1903, "France: Army Burgundy -> Munich.", "", "Germany: Army Ruhr -> Belgium.")
)

func TestOldResultsAreRatedInOrderOfDateAndCanBeRemoved(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.does(master, "ADJUDICATE "+c.match(anne, bob, " RATED")+" zulu")
	before := c.roll()
	b := c.backup()
	c.brings("added zulu-war-1999-05-01 Zulu War. British won.", true, oldResults)
	c.brings("known zulu-war-1999-05-01\nknown zulu-war-1998-05-01", true, oldResults)
	c.brings("with another result", true, strings.Replace(oldResults, "British,Bob", "British,draw", 1))
	c.must(c.CheckRatings())

	// Bob won his first game between equals, which is worth 162, and only then lost to Anne.
	var order []string
	c.must(c.Store.View(func(tx *store.Tx) error {
		results, err := standings.Results(tx)
		for _, r := range results {
			order = append(order, r.At.Format("2006"))
		}
		if first := rating.Recompute(results[:1]); math.Round(first[0].Value) != 1662 {
			t.Errorf("the first game gives %+v", first)
		}
		return err
	}))
	if after := c.roll(); !slices.IsSorted(order) || len(order) != 3 || !containsAll(after, "Old Tom past", "A. Smith past") || after == before {
		t.Errorf("the results of %v give %s", order, after)
	}
	c.says(c.ask(anne, "STANDINGS\nMEMBERS")[anne], "Bob", "!Old Tom")
	c.cannot(anne, "CHALLENGE Old Tom", "No member is called")
	c.cannot(anne, "NAME Old Tom", "past member")

	again, _, _ := c.restore(b, c.logbook(), nil)
	again.brings("known", true, oldResults)
	if again.roll() != c.roll() {
		t.Errorf("a restore gives %s", again.roll())
	}

	removed, err := c.RemoveImport(oldgames.Removal{Number: 1})
	c.must(err)
	if removed.Games != 2 || removed.People != 2 || c.roll() != before {
		t.Errorf("%+v leaves %s, where there was %s", removed, c.roll(), before)
	}
	c.sound()
	c.erase(bob)
	c.must(c.PurgeDatabase())
}

func TestAnOldNameIsTiedToAMemberAndErasedWithThem(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.bring(true, oldResults)
	if _, err := c.Merge(admin.Merger{From: "Old Tom", Into: bob}); err == nil || !strings.Contains(err.Error(), "played against each other") {
		t.Errorf("two opponents were merged: %v", err)
	}
	_, err := c.Merge(admin.Merger{From: "a smith", Into: anne})
	c.must(err)
	c.brings("added", true, "date,game,players,outcome\n2000,Go,A. Smith; Bob,A. Smith\n")
	if got := c.roll(); !regexp.MustCompile(`Anne active \d+/2`).MatchString(got) || strings.Contains(got, "Smith") {
		t.Errorf("the members are %s", got)
	}
	if got := c.summary("go-2000").Result.Summary; got != "Anne won." {
		t.Errorf("the result is %q", got)
	}
	c.does(anne, "STATEMENT zulu-war-1999-05-01: The horns were late.", "will be on the club's site")
	c.sound()

	c.erase(anne)
	c.collect()
	c.must(c.PurgeDatabase())
	c.brings("known", true, oldResults)
	c.sound()
	comments, err := c.Commentary("zulu-war-1999-05-01")
	c.must(err)
	all := fmt.Sprint(c.roll(), c.summary("go-2000").Result, c.summary("zulu-war-1999-05-01").Players, comments)
	for _, line := range c.logbook() {
		for _, row := range line.Rows {
			all += string(row.Value)
		}
	}
	if trace := regexp.MustCompile(`Anne|Smith|horns`).FindString(all); trace != "" {
		t.Errorf("%q outlives the erasure", trace)
	}
	c.does(master, "ERASE Old Tom")
	c.reply(master, "CONFIRM")
	if strings.Contains(c.roll(), "Tom") {
		t.Errorf("a past member cannot be erased: %s", c.roll())
	}
}

func TestTwoEntriesBecomeOne(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	game := c.match(carol, bob, " RATED")
	if _, err := c.Merge(admin.Merger{From: carol, Into: anne}); err == nil || !strings.Contains(err.Error(), "is playing in") {
		t.Errorf("a player was merged away: %v", err)
	}
	c.does(master, "ADJUDICATE "+game+" zulu")
	_, err := c.Merge(admin.Merger{From: carol, Into: anne})
	c.must(err)
	c.says(c.collect()[anne], "once as Carol")
	c.sound()
	if got := c.roll(); !strings.Contains(got, "Anne active 1662/1") || strings.Contains(got+string(c.exportOf(game)), "Carol") || !c.member(anne).Has(carol) {
		t.Errorf("the members are %s", got)
	}
}

func (c *clubhouse) exportOf(game string) []byte {
	file, err := c.Export(store.SeatRef{Game: game})
	c.must(err)
	return file
}

func TestARosterOfPastMembersOnAnotherScale(t *testing.T) {
	c := society(t, "Anne")
	sheet := admin.Roster{File: []byte("name,email,rating\nOld Tom,,\"5,500\"\nAnne,,4750\n")}
	sheet.Past = true
	if _, err := c.ImportRoster(sheet); err == nil || !strings.Contains(err.Error(), "give --scale") {
		t.Errorf("AREA's ratings were taken as they are: %v", err)
	}
	var err error
	sheet.Scale, err = roster.ParseScale("AREA")
	c.must(err)
	for range 2 {
		_, err = c.ImportRoster(sheet)
		c.must(err)
	}
	if got := c.roll(); !containsAll(got, "Anne active 1450/", "Old Tom past 1600/") || len(c.collect()) > 0 {
		t.Errorf("the members are %s", got)
	}
	_, err = c.ImportRoster(admin.Roster{File: []byte("name,email\nOld Tom,tom@club.test\n")})
	c.must(err)
	if got := c.roll(); !strings.Contains(got, "Old Tom active 1600/") || strings.Contains(got, "past") {
		t.Errorf("with an address for him, the members are %s", got)
	}
}

func TestCommentsWaitForTheEndAndStatementsAreThePlayersOwn(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	game := c.match(anne, bob, "")
	published := func() string {
		comments, err := c.Commentary(game)
		c.must(err)
		return fmt.Sprint(comments)
	}
	c.does(master, "COMMENT "+game+" step 0: The dummies are on the left.\nAsk tom@example.org.", "once the game is over")
	c.cannot(master, "COMMENT "+game+" 9: Too soon.", "has no step 9")
	c.cannot(anne, "COMMENT "+game+" 0: Mine.", "Only a master")
	c.cannot(anne, "STATEMENT "+game+": Too soon.", "is not over")
	if got := published(); got != "[]" {
		t.Errorf("a running game shows %s", got)
	}
	c.does(master, "ADJUDICATE "+game+" zulu")
	c.cannot(carol, "STATEMENT "+game+": I watched.", "You did not play")
	c.cannot(master, "STATEMENT "+game+" AS zulu: I cheated.", "only the player")
	c.does(anne, "STATEMENT "+game+": First thoughts.")
	c.does(anne, "statement "+game+": Second thoughts.\n\nAnd more.")
	c.says(c.order(bob, game, "STATEMENT: Rude words.")[bob], "will be on the club's site")
	if got := published(); !containsAll(got, "dummies", "Mona", "Second thoughts.  And more.", "Rude") || strings.Contains(got, "First") || strings.Contains(got, "tom@") {
		t.Errorf("it shows %s", got)
	}
	c.does(master, "STATEMENT "+game+" AS british REMOVE\nCOMMENT "+game+" 0 REMOVE", "has been removed")
	if got := published(); strings.Contains(got, "Rude") || strings.Contains(got, "dummies") {
		t.Errorf("it still shows %s", got)
	}
}

func TestACommentStaysOnItsStepAsAnOldGameGrows(t *testing.T) {
	c := society(t, "Anne")
	c.brings("added verdun Diplomacy, 1 phase.", false, springOf1903)
	stepOf := func(title string) (step int) {
		c.must(c.View(func(tx *moderator.Tx) error {
			g, err := tx.Store.OldGames().Get("verdun")
			c.must(err)
			titles, err := oldgames.StepTitles(tx.Club, g)
			step = slices.Index(titles, title)
			return err
		}))
		return step
	}
	first := stepOf("Spring 1903 moves")
	c.does(master, fmt.Sprint("COMMENT verdun ", first, ": Munich falls.\nEND COMMENT\nSTATEMENT verdun AS france: Vive!"), "Spring 1903 moves")
	c.brings("extended verdun Diplomacy, 2 phases.", false, springOf1901, springOf1903)
	comments, err := c.Commentary("verdun")
	c.must(err)
	i := slices.IndexFunc(comments, func(c record.Comment) bool { return !c.Statement })
	if len(comments) != 2 || comments[i].Step != stepOf("Spring 1903 moves") || comments[i].Step == first {
		t.Errorf("the comments are %+v", comments)
	}
	_, err = c.RemoveImport(oldgames.Removal{Number: 1})
	c.must(err)
	if _, err := c.RemoveImport(oldgames.Removal{Number: 2}); err == nil || !strings.Contains(err.Error(), "--with-comments") {
		t.Errorf("the comments were lost: %v", err)
	}
}
