package moderator_test

import (
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/induna/induna/cmd/internal/archive/reportcheck"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/check"
)

// opensWith checks a letter's first words.
func (c *clubhouse) opensWith(letter message.Outgoing, words string) {
	c.t.Helper()
	if text := strings.Join(strings.Fields(letter.Text), " "); !strings.HasPrefix(text, words) {
		c.t.Errorf("want the letter to %s to open with %q:\n%.400s", letter.To, words, letter.Text)
	}
}

var newWords = regexp.MustCompile(`(?s)NEW WORDS\n\n.*?\n\n`)

// withoutNewWords leaves out the part of a letter that depends on the letters before it.
func withoutNewWords(letter message.Outgoing) string {
	return newWords.ReplaceAllString(letter.Text, "")
}

func TestTheFirstZuluWarReportCanBeFollowed(t *testing.T) {
	c := zuluWar(t)
	c.opensWith(c.newest[zola], "The game has begun. It is your move.")
	c.says(c.newest[zola], "One letter is your whole turn", "- Ibutho: A Zulu regiment", "- Redoubt: A fort", "TUTORIAL zuluwar",
		"SET STORM AT 12 Attack a redoubt at Ulundi (12).", "moving in is not enough", "The other player is Player 2, as the British.",
		"!HORNS", "!#3", "!as zulu", "!HINT")
	if html := c.received(zola).HTML; !strings.Contains(html, "One letter is your whole turn") || !strings.Contains(html, "<li>Ibutho: ") {
		t.Error("the HTML lacks the warning or the new words")
	}
	c.says(c.reply(zola, "STATUS")[zola], "SET HORNS ALTERNATE Deal the ibuthos round", "!TUTORIAL", "!has begun")

	sent := c.reply(zola, "MOVE Ntshingwayo 17")
	c.opensWith(sent[zola], "Your letter has been played, and that was your whole turn. Godide and Siwendu had no order to move, and stayed put.")
	c.opensWith(sent[anne], "The Zulus have played turn 1. It is your move.")
	c.says(sent[anne], "To be sure of fighting, add the line SET PROBE FIGHT", "!stayed put")
	c.says(c.reply(anne, "MOVE Pearson 33\nMOVE Glyn 15\nMOVE Pulleine 15\nREDOUBT Wood")[anne],
		"Durnford and Garrison had no order to move", "You dug in and did not fight, by your standing order SET PROBE")
}

func TestAForceThatHoldsBackIsToldWhy(t *testing.T) {
	for seed := range byte(20) {
		c := newClub(t, seed)
		c.start("g", "zuluwar", "zulu="+zola, "british="+anne)
		c.reply(zola, "PASS")
		c.reply(anne, "REDOUBT Wood")
		sent := c.reply(zola, "MOVE Siwendu 1")
		if strings.Contains(sent[zola].Text, "left the redoubt alone") {
			c.says(sent[zola], "You held back from the redoubt at Utrecht (1).", "SET STORM said to hold back there", "add the line SET STORM ALWAYS")
			c.says(sent[anne], "The Zulus held back", "!SET STORM")
			return
		}
	}
	t.Fatal("the die always forced the attack")
}

func TestATermIsExplainedOnce(t *testing.T) {
	c := newClub(t, 1)
	explained := map[string]int{}
	count := func(_ string, _ []string, sent post) {
		_, part, _ := strings.Cut(sent[zola].Text, "NEW WORDS\n\n")
		part, _, _ = strings.Cut(part, "\n\n")
		terms := regexp.MustCompile(`(?m)^- ([^:]+):`).FindAllStringSubmatch(part, -1)
		for _, term := range terms {
			explained[term[1]]++
		}
		if len(terms) > templates.MostNewWords {
			t.Errorf("one letter explains %d terms", len(terms))
		}
	}
	count("", nil, c.start("g", "zuluwar", "zulu="+zola, "british="+anne))
	c.playOut(count)
	c.says(c.newest[zola], "Reply with REVIEW", "STATEMENT g:")
	last := c.newest[zola]
	c.says(c.replyTo(last, "REVIEW")[zola], "luck", "!Not done", "!No orders")
	c.says(c.replyTo(last, "STATEMENT g: We came.")[zola], "statement", "!Not done")
	second := c.start("h", "zuluwar", "british="+zola, "zulu="+anne)
	count("", nil, second)
	c.says(second[zola], "!TUTORIAL")
	for _, term := range []string{"Impi", "Melee", "Horn", "Days of grace"} {
		if explained[term] == 0 {
			t.Errorf("%s was never explained", term)
		}
	}
	for term, times := range explained {
		if times > 1 {
			t.Errorf("%s was explained %d times", term, times)
		}
	}
}

func TestOnlyALetterThatExplainsATermUsesItUp(t *testing.T) {
	c := zuluWar(t)
	for _, typed := range []string{"PRESS nobody: hello", "CHECK\nPRESS british: hello", "HELP"} {
		c.inertReply(zola, typed, "!NEW WORDS")
	}
	c.says(c.reply(zola, "PRESS british: a melee awaits")[zola], "- Press:", "!- Melee:")
	c.must(c.Store.Update(func(tx *store.Tx) error { return c.Undeliverable(tx, store.Addressee{To: zola}, "mailbox full") }))
	c.says(c.reply(zola, "PRESS british: again")[zola], "- Press:")
	c.says(c.reply(zola, "PRESS british: once more")[zola], "!NEW WORDS")
}

func TestThoseWhoPlayedBeforeAreNotLectured(t *testing.T) {
	c := zuluWar(t)
	c.reply(zola, "PASS")
	// This is how an upgrade finds a member.
	c.must(c.Store.Update(func(tx *store.Tx) error {
		member, err := tx.Members().ByAddress(zola)
		c.must(err)
		member.Vocabulary = store.Vocabulary{}
		return tx.Members().Put(&member)
	}))
	sent := c.start("h", "zuluwar", "zulu="+zola, "british="+eve)
	c.says(sent[zola], "!NEW WORDS", "!TUTORIAL")
	c.says(sent[eve], "NEW WORDS", "TUTORIAL")
	c.says(c.start("t", "table", "north="+zola, "south="+eve)[zola], "- Seal:", "TUTORIAL table", "!- Days of grace:")
}

func TestAGraduateIsNotSentBackToTheCourse(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.does(anne, "TUTORIAL zuluwar")
	for range c.Pages.Course("zuluwar") {
		c.reply(anne, "SKIP")
	}
	c.says(c.reply(anne, "PRACTICE zuluwar british")[anne], "Reply with HINT for the bot's advice", "!TUTORIAL", "!- Impi:")
	c.says(c.does(bob, "PRACTICE table")[bob], "!HINT")
}

func TestAClubCanChangeItsGlossary(t *testing.T) {
	own := `{{define "term impi"}}{{end}}{{define "term Ulundi"}}ulundi` + "\nThe king's town.{{end}}"
	folder := fstest.MapFS{"zuluwar/ours.tmpl": {Data: []byte(own)}}
	c := newClub(t, 1, folder)
	c.must(check.Overrides(games.Kits(), folder, nil))
	c.says(c.start("g", "zuluwar", "zulu="+zola, "british="+anne)[zola], "- Ulundi: The king's town.", "!- Impi:")
	c.inertReply(zola, "HELP ulundi", "The king's town.")
}

func TestDiplomacyKeepsItsHashesInTheHeader(t *testing.T) {
	c := diplomacyWith(t, store.Manners{})
	var reports []reportcheck.Report
	save := func() {
		raw, err := c.RenderRich(c.queued[france]).Compose(message.From{Address: c.Address})
		c.must(err)
		letter := message.Unpack(message.Arrival{Raw: raw}, c.Limits)
		if regexp.MustCompile(`[0-9a-f]{64}`).MatchString(letter.Text + letter.HTML) {
			t.Errorf("there is a hash in\n%s", letter.Text)
		}
		more, err := reportcheck.Reports("letter", letter)
		c.must(err)
		reports = append(reports, more...)
	}
	save()
	for _, role := range powers {
		orders := map[engine.Role]string{"france": "A Par - Bur\nA Mar - Spa\n", "germany": "A Mun - Bur\n"}[role]
		c.order(c.holder("g", role), "g", orders+"PASS")
	}
	c.opensWith(c.newest[france], "The orders for Spring 1901 moves have been played. 1 of your 3 orders failed: A Par - Bur. Reply to this letter")
	save()
	c.reply(france, "HISTORY 1901")
	save()
	found, err := reportcheck.Compare(reports, nil)
	if err != nil || found.Steps != 2 || found.Unlinked != nil || len(reports) < 3 {
		t.Errorf("%d reports prove %+v, %v", len(reports), found, err)
	}
	reports[1].Body[0]++
	if _, err := reportcheck.Compare(reports[:2], nil); err == nil {
		t.Error("a rewritten step passed")
	}
}

func TestOddsNeedsOnlyTwoNames(t *testing.T) {
	c := zuluWar(t)
	for _, typed := range []string{"ODDS Siwendu Wood", "odds wood siwendu", "ODDS Siwendu AGAINST Wood", "ODDS 50 v Wood", "ODDS Wood 50"} {
		c.inertReply(zola, typed, "ODDS 8 RIFLES, 1 ARTILLERY AGAINST 50 Over")
	}
	for _, typed := range []string{"ODDS Siwendu", "ODDS 9 20 20", "ODDS Wood Glyn", "ODDS Nobody AGAINST Godide"} {
		c.inertReply(zola, typed, "like this: ODDS Pearson AGAINST Ntshingwayo.")
	}
	c.inertReply(anne, "ODDS Siwendu Wood", "Only the Zulus know", "ODDS Pearson AGAINST abaQulusi")
	c.inertReply(anne, "ODDS Pearson AGAINST abaQulusi", "trial battles")
}
