package moderator_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/mailer/message"
)

func TestATurnIsOneLetterEach(t *testing.T) {
	c := zuluWar(t)
	c.says(c.newest[zola], "[g] Turn 1: your move", "by Thursday 14 January, 09:00 UTC")
	c.now = c.now.Add(30 * time.Hour)
	sent := c.reply(zola, "Hello Anne,\n\nsplit som from nts with uve\nmove somopho 17\nPRESS british: Go home.\n\nZola")
	c.says(sent[zola], "waiting for the British", "SPLIT Somopho FROM Ntshingwayo WITH uVe MOVE Somopho 11 17",
		"not read as orders", "| Hello Anne, | Zola", "press has gone to the British")
	c.says(sent[anne], "your move", "by Friday 15 January, 15:00 UTC", "| Go home.", "!Hello", "!Somopho", "!uVe", "!Salt")
	if len(sent[zola].Thread) != 2 || sent[anne].Thread != nil {
		t.Errorf("threads: %q and %q", sent[zola].Thread, sent[anne].Thread)
	}
	if got := c.journal()[2].Orders; !slices.Equal(got, []string{"split som from nts with uve", "move somopho 17"}) {
		t.Errorf("the journal has %q", got)
	}
}

func TestDeadlinesAreInTheClubsZone(t *testing.T) {
	c := newClub(t, 1)
	c.Zone = time.FixedZone("SAST", 2*3600)
	c.says(c.start("g", "zuluwar", "zulu="+zola, "british=bot")[zola], "Thursday 14 January, 11:00 SAST")
}

func TestASlipPlaysNothing(t *testing.T) {
	c := zuluWar(t)
	const good = "PRESS british: hello\nDRAW\nMOVE Godide 34\n"
	for typed, want := range map[string]string{
		"MOVE Siwendu 49":    "| MOVE Siwendu 49 Siwendu cannot reach square 49",
		"MOEV Siwendu 4":     "Did you mean: MOVE Siwendu 4",
		"MOVE Siwendoo 4":    "Did you mean: MOVE Siwendu 4",
		"CHEKC":              "Did you mean: CHECK",
		"Chack\nZola":        "Did you mean: CHECK",
		"PRES british: hi":   "Did you mean: PRESS british: hi",
		"PRESS britsh: hi":   "Did you mean: PRESS british: hi",
		"PRESS zulu: hi":     "Press can go to: british",
		"PRESS british hi":   "Did you mean: PRESS british: hi",
		"Status quo, I hope": "STATUS stands alone",
		"END PRESS":          "END PRESS below would send it as press",
		"NO DRAW":            "only one of",
	} {
		c.inertReply(zola, good+typed, "Nothing in your letter was played", want, "You wrote: PRESS british: hello DRAW MOVE Godide 34")
	}
	// Each refusal carried a key that works.
	c.says(c.reply(zola, good)[anne], "your move")
}

func TestOrdersOutOfTurn(t *testing.T) {
	c := zuluWar(t)
	c.inertReply(anne, "MOVE Glyn 23\nPRESS zulu: ha", "It is not your turn")
	c.reply(zola, "PASS")
	c.inertReply(zola, "MOVE Godide 34", "It is not your turn")
}

func TestNoOrdersIsNotAPass(t *testing.T) {
	c := zuluWar(t)
	for _, typed := range []string{"", "Thanks!", "> Your move.", "-- \nZola", "Sent from my phone"} {
		c.inertReply(zola, typed, "No orders were found")
	}
}

func TestUnmarkedQuotationOfTheSampleOrders(t *testing.T) {
	c := zuluWar(t)
	raw := strings.ReplaceAll(c.answer(c.newest[zola], zola, "PASS"), "\n> ", "\n")
	c.says(c.deliver(raw)[zola], "as understood: PASS", "!MOVE Ntshingwayo")
}

func TestCheckRollsNothingAndSendsNothing(t *testing.T) {
	c := zuluWar(t)
	for _, typed := range []string{"CHECK\nMOVE Godide 39", "MOVE Godide 39\ncheck", "CHECK: MOVE Godide 39"} {
		c.inertReply(zola, typed+"\nPRESS british: boo\nDRAW", "would be accepted", "MOVE Godide 39", "would go to", "!BATTLE", "!Key used")
	}
	c.inert(strings.Replace(c.answer(c.newest[zola], zola, "PASS"), "Subject: ", "Subject: Check ", 1), zola, "would be accepted")
	c.inertReply(zola, "Can you check these first?\nPASS", "Did you mean: CHECK")
	c.inertReply(zola, "CHECK\nMOVE Godide 1", "cannot reach")
	c.inertReply(zola, "CHECK\nRESIGN", "would be resigning")
	c.says(c.reply(zola, "MOVE Godide 39")[zola], "THE BATTLE")
}

func TestQuestions(t *testing.T) {
	c := zuluWar(t)
	report := c.reply(zola, "MOVE Godide 39")[anne]
	// STATUS lists more standing orders.
	standing := regexp.MustCompile(`(?s)YOUR STANDING ORDERS.*SAMPLE ORDERS`)
	rest := func(letter message.Outgoing) string { return standing.ReplaceAllString(withoutNewWords(letter), "") }
	if again := c.inertReply(anne, "status"); rest(again) != rest(report) || again.Key != report.Key {
		t.Errorf("STATUS gave\n%s\nand the report was\n%s", again.Text, report.Text)
	}
	c.inertReply(zola, "STATUS", "Your orders were: MOVE Godide 39", "THE BATTLE")
	c.inertReply(anne, "HELP", "REDOUBT Wood", "PRESS zulu:", "!Ntshingwayo")
	c.inertReply(zola, "Help", "SPLIT Somopho", "!REDOUBT Wood")
	c.inertReply(anne, "RULES", "Erich Faust", "36. A lead", "turn by turn: 4 3 3 3 2", "!Ntshingwayo")
}

func TestEveryOrderInTheHelpIsLegal(t *testing.T) {
	c := zuluWar(t)
	c.inertReply(zola, "CHECK\nMOVE Ntshingwayo 11 17\nSPLIT Somopho FROM Ntshingwayo WITH uVe, umCijo\nTRANSFER uVe TO Ntshingwayo\n"+
		"MERGE Somopho INTO Ntshingwayo\nSPLIT Somopho FROM Ntshingwayo\nREMOVE Somopho", "would be accepted")
	c.reply(zola, "PASS")
	c.inertReply(anne, "CHECK\nMOVE Glyn 23 24\nREDOUBT Wood\nPRESS zulu: one line of text", "would be accepted")
}

func TestAPlayerMaySignWithAnyName(t *testing.T) {
	c := zuluWar(t)
	c.reply(zola, "PASS")
	raw := strings.Replace(c.answer(c.newest[anne], anne, "PASS\nDrew\nWood\nP.S. Rain here."), "From: <", "From: Drew Wood <", 1)
	c.says(c.deliver(raw)[anne], "as understood: PASS", "| P.S. Rain here.")
}
