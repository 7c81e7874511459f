package daemon

import (
	"flag"
	"path/filepath"
	"testing"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/testing/browsertest"
	"github.com/induna/induna/engine"
)

var screenshots = flag.String("screenshots", "", "a folder in which to save what the newcomer sees")

func TestANewcomerPlaysTheBotInABrowser(t *testing.T) {
	browser := browsertest.Start(t)
	c, err := config.Load(t.TempDir(), "")
	c.Rules = games.All()
	c.Kits = games.Kits()
	must(t, err)
	c.PostOffice = config.Ports{}
	c.Skill = engine.Quick
	serveForTest(t, c)
	link, err := localmail.FindLink(c.Data)
	must(t, err)
	reads := func(shot, subject, text string) {
		t.Helper()
		browser.See("#letter-subject", subject)
		browser.Wait(`document.querySelector("#letter-html").contentDocument.body.innerText.includes("` + text + `")`)
		browser.Wait(`[...document.querySelector("#letter-html").contentDocument.images].every(i => i.naturalWidth > 0)`)
		if *screenshots != "" {
			browser.Screenshot(filepath.Join(*screenshots, shot+".png"))
		}
	}
	send := func(typed string) {
		t.Helper()
		browser.Type("#text", typed)
		browser.Click("#send")
	}

	browser.Go(link)
	browser.Click("#play-zuluwar-british")
	reads("set-up", "Set-up: your move", "The Zulus move first")
	send("SET PROBE 1-3 FIGHT\rPASS")
	reads("receipt", "Turn 1: waiting for the Zulus", "the war begins")
	browser.Click("#open-newer")
	reads("report", "Turn 1: your move", "SET PROBE 1-3 FIGHT")
	if browser.Eval(`document.querySelector("#letter-html").contentDocument.images.length`) != "1" {
		t.Error("the report has no map")
	}
	send("MOVE Chelmsfrod 38")
	reads("refusal", "Not done", "Did you mean: MOVE Chelmsford 38")
	send("PASS")
	reads("turn", "Turn 2: waiting for the Zulus", "No British column moved")
}
