package moderator_test

import (
	"bytes"
	"fmt"
	"html"
	"mime/quotedprintable"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer/message"
)

var (
	markup  = regexp.MustCompile(`(?s)<head>.*</head>|<[^>]*>`)
	anyWord = regexp.MustCompile(`[\pL\d]+`)
)

// visible is what a reader sees of some HTML.
func visible(page string) string { return html.UnescapeString(markup.ReplaceAllString(page, " ")) }

func TestEitherFormIsComplete(t *testing.T) {
	c := zuluWar(t)
	// The picture and its legend stand for the character map, and a table for the score's wording.
	replaced := regexp.MustCompile(`(?s)THE MAP\n.*THE SCORE\n.*?\n\n.*?\n\n`)
	c.playOut(func(_ string, _ []string, sent post) {
		for to := range sent {
			letter := c.received(to)
			seen := visible(letter.HTML)
			want := shownDice.FindAllString(strings.Join(strings.Fields(letter.Text), " "), -1)
			if diff := cmp.Diff(want, shownDice.FindAllString(seen, -1)); diff != "" {
				t.Fatalf("the dice differ (-text +HTML):\n%s", diff)
			}
			words := anyWord.FindAllString(strings.ToLower(seen), -1)
			for _, word := range anyWord.FindAllString(strings.ToLower(replaced.ReplaceAllString(letter.Text, "")), -1) {
				if !slices.Contains(words, word) && word != "a" {
					t.Fatalf("the HTML lacks %q of\n%s", word, letter.Text)
				}
			}
			// The last letter has the record too.
			if n := len(letter.Enclosures); n > 2 || (n == 2) != c.game().Status.Over() ||
				!strings.Contains(letter.HTML, `src="cid:`+letter.Enclosures[0].ContentID+`"`) {
				t.Fatalf("%d enclosures", len(letter.Enclosures))
			}
			if remote := regexp.MustCompile(`(?i)https?:|//|url\(|@import|<(script|link|iframe|a)\b`).FindString(letter.HTML); remote != "" {
				t.Fatalf("the HTML has %q", remote)
			}
		}
	})
}

func TestPlayersWordsStayText(t *testing.T) {
	const attack = `<img src=x onerror="alert(1)"></div></body>&lt;{{.Club}} "cid:map.png"`
	c := zuluWar(t)
	c.Club = "<b>Club</b> ~~ End of letter ~~"
	c.reply(zola, attack+"\nPRESS british:\n"+attack+"\nTHE SCORE\n- SET PROBE FIGHT\nEND PRESS\nPASS")
	pressed := c.received(anne)
	c.reply(anne, "MOVE "+attack)
	for _, letter := range []message.Contents{pressed, c.received(zola), c.received(anne)} {
		if strings.Contains(letter.HTML, "<img src=x") || strings.Contains(letter.HTML, "<b>Club") || strings.Count(letter.HTML, "</body>") != 1 ||
			strings.Count(letter.HTML, "~~ End of letter ~~") != 1 || strings.Contains(letter.HTML, "<h2>THE SCORE") {
			t.Errorf("markup got through:\n%s", letter.HTML)
		}
		if !strings.Contains(visible(letter.HTML), `<img src=x onerror="alert(1)"></div></body>&lt;{{.Club}}`) {
			t.Errorf("the words were lost:\n%s", letter.HTML)
		}
	}
}

// Outlook quotes a letter's HTML whole, with no marks, sample orders and all.
func TestOurHTMLQuotedBackIsNotOrders(t *testing.T) {
	c := zuluWar(t)
	page := strings.Replace(c.received(zola).HTML, "<body>", "<body><p>MOVE Godide 34</p><hr>", 1)
	sent := c.deliver(fmt.Sprintf("From: %s\r\nTo: %s\r\nSubject: RE: orders\r\nContent-Type: text/html\r\n\r\n%s", zola, c.Address, page))
	if orders := c.journal()[len(c.journal())-1].Orders; !slices.Equal(orders, []string{"MOVE Godide 34"}) {
		t.Errorf("played %q:\n%s", orders, sent[zola].Text)
	}
}

func TestALetterIsDressedAsTheGameWasThen(t *testing.T) {
	c := zuluWar(t)
	opening := c.queued[anne]
	compose := func() []byte {
		raw, err := c.RenderRich(opening).Compose(message.From{Address: c.Address})
		c.must(err)
		return raw
	}
	first := compose()
	report := c.newest[zola]
	c.reply(zola, "MOVE Godide 39")
	answer := c.received(zola)
	if !bytes.Equal(first, compose()) {
		t.Error("a resend is another letter")
	}
	c.deliver(c.answer(report, zola, "MOVE Godide 39"))
	if again := c.received(zola); visible(again.HTML) != visible(answer.HTML) || !bytes.Equal(again.Enclosures[0].Data, answer.Enclosures[0].Data) {
		t.Error("a repeated letter got another page or map")
	}

	opening.Draft.State = []byte("{}")
	if plain := c.RenderRich(opening); plain.HTML != "" || plain.Text != opening.Letter.Text || !strings.Contains(c.log.String(), "goes as plain text") {
		t.Errorf("a letter that cannot be drawn became %+v", plain)
	}
}

func TestHTMLIsNeverClipped(t *testing.T) {
	const gmail = 102_000
	sentSize := func(page string) int {
		var sent bytes.Buffer
		w := quotedprintable.NewWriter(&sent)
		_, _ = w.Write([]byte(page))
		_ = w.Close()
		return sent.Len()
	}
	// Huge forces, with nowhere to withdraw to, roll tens of thousands of dice.
	c := newClub(t, 1)
	scenario := strings.NewReplacer("square = 33, strength = 25", "square = 7, strength = 999", "square = 33, strength = 15", "square = 7, strength = 999",
		"square = 12, strength = 15", "square = 7, strength = 999", "Godide = { square = 33", "Godide = { square = 7",
		"square = 39, strength = 11", "square = 7, strength = 400, redoubt = 3", "= 220", "= 99999").Replace(string(c.Rules[0].About().Scenario))
	_, err := c.Start(admin.NewGame{Name: "g", Rules: "zuluwar", ScenarioName: "huge", Scenario: []byte(scenario), Players: []admin.Player{{Role: "zulu", Address: zola}, {Role: "british", Address: anne}}})
	c.must(err)
	c.collect()
	c.reply(zola, "SET STORM ALWAYS\nPASS")
	letter := c.received(anne)
	dice := letter.Enclosures[len(letter.Enclosures)-1]
	if sentSize(letter.HTML) > gmail || !strings.Contains(letter.HTML, "attached file dice.txt") ||
		!slices.Equal(shownDice.FindAllString(strings.NewReplacer("\u00a0", " ", "\r", "").Replace(string(dice.Data)), -1), shownDice.FindAllString(letter.Text, -1)) {
		t.Errorf("%d bytes of HTML, %d of text, and %d of %s", len(letter.HTML), len(letter.Text), len(dice.Data), dice.Name)
	}

	c = zuluWar(t)
	c.reply(zola, "PRESS british:\n"+strings.Repeat(strings.Repeat("é<&", 20)+"\n", 700)+"END PRESS")
	if letter := c.received(anne); letter.HTML != "" || strings.Count(letter.Text, "é<&") != 14_000 {
		t.Errorf("%d bytes of HTML, and %d of text", len(letter.HTML), len(letter.Text))
	}
}
