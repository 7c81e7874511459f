package moderator_test

import (
	"encoding/base64"
	"flag"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/testing/browsertest"
	"github.com/induna/induna/mailer/message"
)

var screenshots = flag.String("screenshots", "", "a folder in which to save each letter as a browser shows it")

// received is an address's newest letter as its mail program would take it apart.
func (c *clubhouse) received(to string) message.Contents {
	c.t.Helper()
	raw, err := c.RenderRich(c.queued[to]).Compose(message.From{Address: c.Address})
	c.must(err)
	contents := message.Unpack(message.Arrival{Raw: raw}, message.DefaultLimits())
	c.must(contents.Fault)
	if strings.Contains(c.log.String(), "could not be illustrated") {
		c.t.Fatal(&c.log)
	}
	return contents
}

// showpieces plays into the middle of a war, and returns a letter of each kind.
func showpieces(t *testing.T) map[string]message.Contents {
	c, letters := newClub(t, 4), map[string]message.Contents{}
	_, err := c.Start(admin.NewGame{Name: "ulundi", Rules: "zuluwar", SetUpStep: true, Players: []admin.Player{{Role: "zulu", Address: zola}, {Role: "british", Address: anne}}})
	c.must(err)
	c.collect()
	for _, step := range []struct{ from, typed, keep, whose string }{
		{anne, "STATUS", "set-up", anne},
		{anne, "SET PROBE FOR Pearson ASK\nSET WITHDRAW FOR Wood IF ODDS 8\nPASS", "zulu-opening", zola},
		{zola, "SET BLUFF Godide +2\nSPLIT Somopho FROM Nts\nMOVE Somopho 26\nMOVE Nts 17\nMOVE Somopho 13", "refusal", zola},
		{zola, "SET BLUFF Godide +2\nSPLIT Somopho FROM Nts\nMOVE Somopho 4\nMOVE Nts 17", "", ""},
		{anne, "MOVE Pearson 33\nMOVE Glyn 23\nMOVE Pulleine 23\nMOVE Wood 2\nREDOUBT Wood", "question", anne},
		{anne, "ODDS Pearson AGAINST 25, 15\nSET TARGET FOR Pearson STRONGEST", "odds", anne},
		{anne, "FIGHT", "zulu-report", zola},
		{zola, "SPLIT Dabulamanzi FROM Nts\nMOVE Dabulamanzi 31\nMOVE Nts 23\nMOVE Somopho 9\nPRESS british: You should not have crossed the river.", "british-report", anne},
		{anne, "HELP\nRULES", "help", anne},
		{anne, "HISTORY", "history", anne},
		{zola, "HISTORY 2", "history-of-a-turn", zola},
		{anne, "RESIGN", "over", zola},
	} {
		c.reply(step.from, step.typed)
		if step.keep != "" {
			letters[step.keep] = c.received(step.whose)
		}
	}
	c = entered(t, "SWISS ROUNDS 2", "Anne", "Bob", "Carol", "Dave", "Eve")
	c.Newsletter = 7 * day
	c.Established = 2
	c.does(master, "START cup")
	c.wait(0)
	c.round(c.byAlphabet)
	c.round(c.byAlphabet)
	c.does(anne, "POST AS british PACE 2 days\nLADDER JOIN\nNAME Anne Featherstonehaugh-Cholmondeley")
	c.does(bob, "LADDER JOIN\nLADDER CHALLENGE Anne")
	letters["challenge"] = c.received(anne)
	c.does(anne, "ACCEPT 2")
	c.does(carol, "WATCH ladder-2")
	letters["observer"] = c.received(carol)
	c.wait(3 * day)
	letters["overdue"] = c.received(c.holder("ladder-2", "british"))
	c.wait(4 * day)
	letters["newsletter"] = c.received(dave)
	c.register(zola, "")
	letters["welcome"] = c.received(zola)

	c = congress(t, admin.NewGame{})
	for from, typed := range map[string]string{
		austria: "A Vie-Gal, A Bud-Ser, F Tri-Alb", england: "F Edi-Nth, F Lon-Eng, A Lvp-Yor", france: "A Par-Bur, A Mar-Spa, F Bre-Mao", germany: "A Mun-Ruh, A Ber-Mun, F Kie-Den",
		italy: "A Ven-Tyr, A Rom-Ven, F Nap-Ion", russia: "A War-Gal, A Mos-Ukr, F Sev-Bla, F Stp-Bot", turkey: "A Con-Bul, A Smy-Con, F Ank-Bla",
	} {
		c.order(from, "g", typed)
	}
	c.order(england, "g", "A Yor-Nth-Bel, F Nth C A Yor-Bel, F Eng S A Yor-Pic")
	letters["diplomacy-receipt"] = c.received(england)
	for from, typed := range map[string]string{
		austria: "A Vie-Tri, A Ser S F Alb-Gre, F Alb-Gre", england: "F Eng S A Yor-Bel", france: "A Bur-Bel, A Spa H, F Mao-Por", germany: "A Mun-Bur, A Ruh S A Mun-Bur, F Den-Swe",
		italy: "A Tyr-Tri, A Ven S A Tyr-Tri, F Ion-Tun", russia: "A War-Gal, A Ukr-Rum, F Sev S A Ukr-Rum, F Bot-Swe", turkey: "A Bul-Gre, A Con-Bul, F Ank-Bla",
	} {
		c.order(from, "g", typed)
	}
	letters["diplomacy-report"] = c.received(france)

	c = atTable(t, "sampler").clubhouse
	c.reply(bob, "HIDE Kaga AT B4\nHIDE Tone AT C2 FACE DOWN\nFAKE 1 allied FOR 7/7, 7/4")
	c.deliver(c.enclosing(c.newest[anne], "MOVE:\n21Pz    H23 to H24\nAriete  holds, and "+strings.Repeat("waits", 20)+"\nEND MOVE\nROLL ON combat 2-1 +1 attack on Tobruk\nROLL SECRET d6+2 REROLL 6 arrival\n"+
		"DEAL 2 events\nSEAL plan: strike at dawn\nSEARCH B4\nCONTACT 1a\nBID sides: 12\nSEND", attachment("turn-1.vlog", everyByte())))
	c.says(c.newest[bob], "attack on Tobruk")
	letters["table-report"] = c.received(bob)
	return letters
}

// worstContrast is the least ratio of any text to what is behind it. WCAG 2.2 §1.4.3.
const worstContrast = `(() => {
	const light = colour => colour.match(/[\d.]+/g).slice(0, 3).map(v => v / 255)
		.map(v => v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4)
		.reduce((sum, v, i) => sum + v * [0.2126, 0.7152, 0.0722][i], 0.05);
	const behind = e => (c => c.startsWith("rgba") ? behind(e.parentElement) : c)(getComputedStyle(e).backgroundColor);
	return Math.min(...[...document.querySelectorAll(".letter *")]
		.filter(e => [...e.childNodes].some(n => n.nodeType === Node.TEXT_NODE && n.data.trim()))
		.map(e => light(getComputedStyle(e).color) / light(behind(e))).map(r => Math.max(r, 1 / r)));
})()`

func TestLettersInABrowser(t *testing.T) {
	t.Parallel()
	browser, letters := browsertest.Start(t), showpieces(t)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		letter := letters[r.URL.Path[1:]]
		for _, e := range letter.Enclosures {
			letter.HTML = strings.ReplaceAll(letter.HTML, "cid:"+e.ContentID, "data:image/png;base64,"+base64.StdEncoding.EncodeToString(e.Data))
		}
		_, _ = io.WriteString(w, letter.HTML)
	}))
	defer server.Close()
	for name := range letters {
		browser.Go(server.URL + "/" + name)
		for _, width := range []int64{320, 360, 1000} {
			for scheme, dark := range map[string]bool{"light": false, "dark": true} {
				shot := fmt.Sprintf("%s-%d-%s", name, width, scheme)
				browser.Screen(width, 600, dark)
				for what, check := range map[string]string{
					"fit the screen":       "document.documentElement.scrollWidth <= innerWidth",
					"show its grids whole": "[...document.querySelectorAll('pre, .page')].every(e => e.scrollWidth <= e.clientWidth)",
					"have enough contrast": worstContrast + " >= 4.5",
					"follow the scheme":    fmt.Sprintf("parseInt(getComputedStyle(document.querySelector('.page')).backgroundColor.slice(4)) < 128 === %t", dark),
					"show its pictures":    "[...document.images].every(i => i.naturalWidth > 0)",
					"fetch nothing":        "performance.getEntriesByType('resource').every(r => r.name.endsWith('favicon.ico'))",
				} {
					if browser.Eval(check) != "true" {
						t.Errorf("%s does not %s", shot, what)
					}
				}
				if *screenshots != "" {
					height, _ := strconv.ParseInt(browser.Eval("document.documentElement.scrollHeight"), 10, 64)
					browser.Screen(width, height, dark)
					browser.Screenshot(filepath.Join(*screenshots, shot+".png"))
				}
			}
		}
	}
}
