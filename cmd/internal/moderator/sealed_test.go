package moderator_test

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Nobody's name or address here has anything of their power in it.
const (
	austria, england, france, germany = anne, bob, carol, dave
	italy, russia, turkey             = "ines@club.test", "ravi@club.test", "tess@club.test"
)

var (
	powers    = []engine.Role{"austria", "england", "france", "germany", "italy", "russia", "turkey"}
	diplomats = []string{austria, england, france, germany, italy, russia, turkey}
	envoys    = []string{"Anne", "Bob", "Carol", "Dave", "Ines", "Ravi", "Tess"}
)

// congress is a club with Diplomacy begun as the game "g". Eve is a member with no seat.
func congress(t *testing.T, request admin.NewGame) *clubhouse {
	t.Helper()
	c := society(t, append(slices.Clone(envoys), "Eve")...)
	c.startDiplomacy(request)
	return c
}

func (c *clubhouse) startDiplomacy(request admin.NewGame) {
	c.t.Helper()
	request.Name = cmp.Or(request.Name, "g")
	request.Rules = "diplomacy"
	for i, role := range powers {
		if !slices.ContainsFunc(request.Players, func(p admin.Player) bool { return p.Role == role }) {
			request.Players = append(request.Players, admin.Player{Role: role, Address: diplomats[i]})
		}
	}
	_, err := c.Start(request)
	c.must(err)
	c.collect()
}

// pass has everyone who is awaited give default orders, but for some, and returns what the last letter sent.
func (c *clubhouse) pass(but ...string) (sent post) {
	c.t.Helper()
	for _, role := range c.game().Status.WaitingFor {
		if from := diplomats[slices.Index(powers, role)]; !slices.Contains(but, from) {
			sent = c.order(from, "g", "PASS")
		}
	}
	return sent
}

func (c *clubhouse) at(phase string, awaited ...engine.Role) {
	c.t.Helper()
	if got := c.summary("g"); got.Phase != phase || awaited != nil && !slices.Equal(got.WaitingFor, awaited) {
		c.t.Fatalf("at %s, waiting for %v; want %s and %v", got.Phase, got.WaitingFor, phase, awaited)
	}
}

// alone checks that a letter was answered to its sender only, with some phrases.
func (c *clubhouse) alone(from, typed string, phrases ...string) {
	c.t.Helper()
	sent := c.order(from, "g", typed)
	c.says(sent[from], phrases...)
	if len(sent) != 1 {
		c.t.Errorf("%q sent %d letters", typed, len(sent))
	}
}

func TestGoodOrdersStandAndTheirSenderIsNotReady(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.pass(france)
	c.alone(france, "Hello,\nA Par - Bur, A Mar S A Par - Gas\nF Bre - Nor",
		"Please correct 1 line", "You are not ready", "as understood: A Par - Bur A Mar S A Par - Gas", `"Nor" could be`, "Still unordered: F Bre",
		"Warning: A Mar S A Par - Gas matches none of your own moves", "| Hello,")
	c.alone(france, "F Bre - Mao\nA Mar - Tun", "You are not ready, though", "ALL THAT YOU HAVE SEALED", "F Bre - Mao")
	c.inertReply(france, "CHECK\nA Mar - Spa", "Checked, not played", "!Warning")
	c.at("Spring 1901 moves", "france")
	sent := c.order(france, "g", "A Mar - Spa")
	if len(sent) != 7 {
		t.Fatalf("the results went to %d", len(sent))
	}
	c.says(sent[turkey], "Fall 1901 moves: your orders are due", "France F Bre - Mao A Mar - Spa A Par - Bur", "!as understood")
	if pictures := c.received(turkey).Enclosures; len(pictures) != 1 || pictures[0].MediaType != "image/png" {
		t.Errorf("a report has %d pictures", len(pictures))
	}
	c.sound()
}

func TestNobodyCanTellWhoIsReady(t *testing.T) {
	c := congress(t, admin.NewGame{})
	looks := func() string {
		whole := c.privateRecord()
		return c.order(russia, "g", "STATUS")[russia].Text + c.does(eve, "GAMES")[eve].Text + string(whole.For("russia").Bytes()) + string(c.export(engine.Public))
	}
	before := looks()
	c.alone(france, "A Par - Bur\nPASS\nSET DRAW\nSET WAIT\nPHASE F1901B\nB F Bre", "you are ready", "since you have set WAIT")
	c.alone(italy, "A Ven - Tri\nDRAW", "a secret vote")
	if after := looks(); after != before {
		t.Errorf("sealed orders showed:\n%s", after)
	}
	c.pass()
	c.wait(3 * day)
	if step := c.journal()[len(c.journal())-1]; step.Kind != engine.ActRun || step.Role != "" {
		t.Errorf("the step was %s's %s", step.Role, step.Kind)
	}
}

func TestWaitHoldsAPhaseUntilItsDeadline(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.order(england, "g", "SET WAIT")
	c.pass()
	c.quiet(3*day - time.Hour)
	c.at("Spring 1901 moves")
	c.says(c.wait(time.Hour).last(france), "Fall 1901 moves", "!Time ran out", "!default orders")

	c.order(england, "g", "SET WAIT")
	c.pass()
	c.says(c.order(england, "g", "SET NOWAIT")[france], "Spring 1902 moves")
}

func TestGraceIsOnlyForThoseWhoSentNothing(t *testing.T) {
	c := congress(t, admin.NewGame{Late: store.Forfeit})
	c.order(france, "g", "A Par - Bur")
	c.pass(france)
	c.says(c.wait(2*day).last(france), "Reminder: you are not ready", "!forfeit")
	c.says(c.wait(day).last(england), "A Mar H No order was given.", "A Par - Bur", "!forfeit")

	c.order(france, "g", "A Bur - Bel")
	c.pass(france, italy)
	c.says(c.wait(3*day).last(italy), "Your orders are overdue")
	c.says(c.order(england, "g", "STATUS")[england], "overdue orders of Italy come", "!France come")
	c.alone(france, "STATUS", "Orders from Italy are overdue")
	c.says(c.wait(day).last(england), "The seat of Italy in g is forfeit", "France takes Belgium", "in civil disorder")
	c.at("Winter 1901 adjustments", "france")
	c.due("g", c.now.Add(day))
	if p := c.game().Seats[2].Punctuality; p != (store.Punctuality{OnTime: 2}) {
		t.Errorf("France's punctuality is %+v", p)
	}
	c.sound()
}

func TestALatePlayerHasTheRestOfTheGraceToPutASlipRight(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.pass(italy)
	c.wait(3*day + time.Hour)
	c.order(italy, "g", "A Ven - Tri\nA Rom - Mos")
	c.quiet(time.Hour)
	c.says(c.order(italy, "g", "A Rom - Ven\nF Nap - Ion")[france], "Fall 1901 moves")
}

func TestTheBotStandsInAndThePhaseRuns(t *testing.T) {
	c := congress(t, admin.NewGame{Late: store.StandIn})
	c.order(france, "g", "A Par - Bur")
	c.pass(france, italy)
	c.says(c.wait(4*day).last(france), "the bot stood in", "Fall 1901 moves")
	c.sound()
}

func TestARefusedLetterStillStopsThePhase(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.pass(turkey)
	c.alone(france, "PRESS TO g\nI will stay out of Burgundy.\nA Par - Bur", "never closed", "no longer count as ready")
	c.pass(france)
	c.at("Spring 1901 moves", "france")
	// A wrong heading leaves no doubt of where the press ends, so the orders stand.
	c.alone(france, "PRESS TO x\nHello.\nENDPRESS\nA Par - Bur", "as understood: A Par - Bur", "does not name one other player")
	c.says(c.order(france, "g", "READY")[germany], "A Par - Bur", "!Hello", "!stay out")
	c.sound()
}

func TestOrdersForAnEarlierPhaseAreNeverPlayed(t *testing.T) {
	c := congress(t, admin.NewGame{})
	old := c.newest[france]
	c.pass()
	c.inert(c.answer(old, france, "A Par - Bur"), france, "old letter")
	c.inert(c.answer(old, france, "SET DRAW"), france, "old letter")
	c.says(c.deliver(c.answer(old, france, "PHASE Winter 1901\nBuild F Bre"))[france], "Held for Winter 1901 adjustments: Build F Bre")
}

func TestAJudgePlayersLetter(t *testing.T) {
	const password = "xyzzy42"
	letter := "SIGNON Fg " + password + "\nset wait\nset password " + password + "\nPRESS TO eg\nShall we?\nA Par - Pic\nENDPRESS\n" +
		"Army Paris -> Burgundy; A Mar S A Par-Bur, F Bre-Mid\nSET PREFERENCE E[FGR]\nSET ABSENCE Jul 1 2027 TO Jul 4 2027\nLIST\nSIGNOFF"
	c := congress(t, admin.NewGame{})
	var said string
	sent := c.order(france, "g", letter)
	c.says(sent[france], "A Par - Bur A Mar S A Par - Bur F Bre - Mao", "you prefer england, then france, germany or russia", "runs from Thursday 1 July",
		"THE POSITION", "!A Par H", "!SIGNOFF")
	c.says(sent[germany], "Press from France to England, Germany: | Shall we? | A Par - Pic", "!Bur A Mar")
	for _, letter := range sent {
		said += letter.Subject + letter.Text
	}
	// Nor is it kept with a letter that is refused, that waits to be confirmed, or that comes too fast.
	said += c.order(france, "g", "signon fg "+password+"\nPRESS TO e\nopen")[france].Text
	request := c.afresh(italy, "SIGNON ig "+password, "SIGNON ig "+password+"\nBROADCAST\nPeace.\nENDPRESS\nA Ven H\nPHASE F1901R\nIF Ven\nA Ven D\nENDIF\nSIGNOFF")[italy]
	c.says(request, "CONFIRM", "A Ven H")
	said += request.Subject + request.Text + c.reply(italy, "CONFIRM")[turkey].Text
	c.KeyedPerHour = 1
	said += c.order(france, "g", "SIGNON fg "+password+"\nF Bre - Eng")[france].Text
	stored := c.read(c.backup().file)
	if strings.Contains(said+c.log.String(), password) || bytes.Contains(stored, []byte(password)) || !bytes.Contains(stored, []byte("F Bre - Eng")) || !strings.Contains(said, "Peace.") {
		t.Errorf("the password was echoed or stored, or a letter was lost:\n%s", said)
	}
	c.now = c.now.Add(2 * time.Hour)
	_, err := c.ReleaseHeld()
	c.must(err)
	c.says(c.collect()[france], "as understood: F Bre - Eng")
}

func TestTheJudgesQuestions(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.order(france, "g", "A Mar - Spa\nPHASE W1901\nB A Mar")
	c.pass()
	c.pass()
	c.at("Spring 1902 moves")
	c.alone(england, "SUMMARY", "YEAR BY YEAR", "France 4")
	c.alone(england, "HISTORY 1901", "History of 1901", "RESULTS OF SPRING 1901 MOVES", "Build A Mar")
	c.alone(england, "HISTORY g S1901M\nLIST FULL g", "RESULTS OF SPRING 1901 MOVES", "THE POSITION")
	c.alone(england, "HISTORY 0\nA Lvp H", "as understood: A Lvp H", "This was left out")
	c.says(c.order(england, "g", "SET ABSENCE 1 July TO 3 July\nSET NOABSENCE\nWHOGAME\nMAP")[england], "no vacation booked", "Anne as Austria", "THE POSITION")
	c.alone(england, "HISTORY", "the orders were played", "!time ran out", "!orders from France")
	c.does(eve, "LIST g", "g, Diplomacy: Anne as Austria", "Spring 1902 moves, with orders due by")
	c.does(eve, "OBSERVE g secret", "You are watching", "France: 4 centres", "!secret")
	c.says(c.pass()[eve], "RESULTS OF SPRING 1902 MOVES")
	c.says(c.afresh("stranger@club.test", "", "RULES diplomacy")["stranger@club.test"], "The rules of Diplomacy", "Tys Tyrrhenian Sea", "Par Paris*")
}

const lastDitch = `
phase = "F1904M"
[units]
austria = ["A Ser"]
england = ["F Nth"]
france = ["A Bur"]
germany = ["A Mun"]
italy = ["A Ven"]
russia = ["A Gal"]
turkey = ["A Con"]
[centres]
austria = ["Vie"]
england = ["Lon"]
france = ["Par"]
germany = ["Mun"]
italy = ["Ven"]
russia = ["War"]
turkey = ["Con"]`

func TestAnEliminatedPowerHasNoSayAndNoShare(t *testing.T) {
	c := congress(t, admin.NewGame{ScenarioName: "ours", Scenario: []byte(lastDitch), Rated: true})
	c.order(austria, "g", "A Ser - Alb")
	c.order(russia, "g", "A Gal - Vie\nPHASE W1904\nWAIVE")
	c.does(master, "REPLACE g austria")
	c.says(c.pass()[austria], "You are out of this game", "Austria: eliminated")
	c.does(eve, "WANTED", "Nobody is looking")
	c.inertReply(austria, "SET NODRAW", "you are out of the game")
	c.order(austria, "g", "UNWATCH")
	if sent := c.order(england, "g", "PRESS all: one down"); len(sent) != 6 {
		t.Errorf("press went to %d", len(sent))
	}
	var sent post
	for _, from := range diplomats[1:] {
		sent = c.order(from, "g", "SET DRAW")
	}
	c.says(sent[austria], "England, France, Germany, Italy, Russia and Turkey agreed to a draw in 1905", "record is attached")
	c.does(eve, "STANDINGS diplomacy", "Anne 1338?", "Bob 1527?")
	c.sound()
}

func TestATakeBackReturnsToTheStartOfThePhase(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.order(france, "g", "A Par - Bur")
	c.pass(italy)
	c.wait(4 * day)
	c.order(italy, "g", "A Ven - Tri")
	c.says(c.does(master, "TAKEBACK g")[france], "Taken back. Spring 1901 moves: your orders are due", "Everyone must order again", "!A Par - Bur")
	c.at("Spring 1901 moves", powers...)
	if missed := c.game().Seats[4].Punctuality.Missed; missed != 0 {
		t.Errorf("Italy has still missed %d", missed)
	}
	c.says(c.pass()[germany], "A Par H")
	c.sound()
}

func TestNoPhaseIsPlayedInAMastersPause(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.pass(italy)
	c.does(master, "PAUSE g\nBAN Ines")
	c.wait(0)
	c.alone(france, "PHASE W1901\nB F Bre", "Held for Winter 1901")
	c.at("Spring 1901 moves")
}

func TestAResignedSeatIsFilledIfThatWasAgreed(t *testing.T) {
	c := congress(t, admin.NewGame{Late: store.Replacement})
	c.alone(italy, "SET DRAW")
	c.alone(italy, "RESIGN", "It will be offered to other members", "!Reply to this letter")
	c.says(c.wait(0).last(france), "The seat of Italy in g is in Opponents Wanted", "has given it up")
	c.pass(italy)
	c.does(eve, "WANTED", "The seat of Italy in the game g of Diplomacy, at Spring 1901 moves")
	c.says(c.does(eve, "JOIN 1")[italy], "has gone to Eve")
	for _, from := range []string{austria, england, france, germany, russia, turkey} {
		c.alone(from, "SET DRAW")
	}
	c.says(c.order(eve, "g", "A Ven - Tyr\nPASS")[france], "A Ven - Tyr", "!disorder")
	c.sound()

	c = congress(t, admin.NewGame{})
	c.pass(italy)
	c.says(c.order(italy, "g", "RESIGN")[france], "Fall 1901 moves", "Italy: 3 centres, 3 units; in civil disorder")
}

func TestOnePlayerAgainstSixBots(t *testing.T) {
	c := society(t, "Anne")
	c.does(anne, "PRACTICE diplomacy turkey UNTIL 1902", "You play Turkey", "the end of 1902")
	for c.wait(0); !c.summary("practice-1").Over; c.wait(0) {
		if c.summary("practice-1").Awaits("turkey") {
			c.order(anne, "practice-1", "PASS")
		}
	}
	c.says(c.newest[anne], "Game over", "the last year")
	c.sound()
}

func TestASealedGameIsRestoredAndMoved(t *testing.T) {
	c := congress(t, admin.NewGame{Manners: store.Manners{Press: store.Mixed, Anonymous: true}, Players: []admin.Player{{Role: "turkey", Address: admin.Bot}}})
	c.wait(0)
	b := c.backup()
	for range 2 {
		c.order(france, "g", "BROADCAST GREY\nBeware.\nENDPRESS\nA Mar - Spa")
		c.pass(turkey)
		c.wait(0)
	}
	for name, lines := range map[string][]store.LogLine{"logbook": c.logbook(), "letters": nil} {
		again, report, _ := c.restore(backup{c.copyOfFile(b.file), b.letters}, lines, c.filed[b.letters:])
		if !bytes.Equal(again.private(), c.private()) || report.Held != nil {
			t.Errorf("from the %s: %+v", name, report)
		}
	}
	file, err := c.Depart(admin.MoveRequest{Game: "g"})
	c.must(err)
	other := newClub(t, 2)
	imported, err := other.Import(recordFile{File: file})
	c.must(err)
	if imported.Manners != c.game().Terms.Manners || imported.Players[0].Address != "" {
		t.Errorf("it arrived as %+v", imported)
	}
	other.collect()
	other.says(other.reply(france, "HISTORY")[france], "your grey press to all")
}

func TestBotsLeftAloneSendOnlyTheResult(t *testing.T) {
	c := society(t, "Anne")
	c.does(anne, "PRACTICE diplomacy UNTIL 1903")
	c.order(anne, "practice-1", "RESIGN")
	var sent []string
	for !c.summary("practice-1").Over {
		for _, letter := range c.wait(0)[anne] {
			sent = append(sent, letter.Subject)
		}
	}
	if len(sent) != 2 || !strings.Contains(sent[1], "Game over") {
		t.Errorf("a player who had resigned was sent %q", sent)
	}
}
