package daemon

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/testing/browsertest"
	"github.com/induna/induna/engine"
)

var screenshots = flag.String("screenshots", "", "a folder in which to save what the newcomer sees")

// visitor is someone at the page of a real club.
type visitor struct {
	*browsertest.Tab
	t *testing.T
}

const (
	letterInFrame = `document.querySelector("#letter-html").contentDocument`
	reply         = `document.getElementById("text").value`
)

func visitNewClub(t *testing.T) visitor {
	t.Helper()
	browser := browsertest.Start(t)
	c, err := config.Load(t.TempDir(), "")
	must(t, err)
	c.Rules = games.All()
	c.Kits = games.Kits()
	c.PostOffice = config.Ports{}
	c.Skill = engine.Quick
	serveForTest(t, c)
	link, err := localmail.FindLink(c.Data)
	must(t, err)
	browser.Go(link)
	return visitor{browser, t}
}

func (v visitor) shot(name string) {
	if *screenshots != "" {
		v.Screenshot(filepath.Join(*screenshots, name+".png"))
	}
}

// reads waits for a letter whose HTML has some text.
func (v visitor) reads(subject, text string) {
	v.t.Helper()
	v.See("#letter-subject", subject)
	v.Wait(fmt.Sprintf("%s.body.innerText.includes(%q)", letterInFrame, text))
}

func (v visitor) send(typed string) {
	v.t.Helper()
	v.Type("#text", typed)
	v.Click("#send")
}

func (v visitor) hasWritten(orders ...string) {
	v.t.Helper()
	v.Wait(fmt.Sprintf("%s === %q", reply, strings.Join(orders, "\n")))
}

// tap clicks the map in the letter or the viewer, on the counter of a unit with that label, or else in a place.
func (v visitor) tap(names ...string) {
	v.t.Helper()
	v.Wait(`document.querySelector(".cover.guided")`)
	for _, name := range names {
		v.ClickAt(fmt.Sprintf(`(name => {
			const guide = JSON.parse(%s.querySelector("[data-guide]").dataset.guide);
			const box = guide.units.find(unit => unit.label === name)?.counter;
			const [x, y] = box ? [0, 1].map(i => (box[0][i] + box[1][i]) / 2) : guide.places[name].middle;
			const sheet = document.querySelector("#viewer[open] svg") ?? document.querySelector(".cover.guided svg");
			const probe = document.createElementNS(sheet.namespaceURI, "path");
			probe.setAttribute("d", "M" + [x, y] + "h1v1");
			sheet.append(probe);
			probe.scrollIntoView({block: "center", inline: "center"});
			probe.remove();
			const point = new DOMPoint(x, y).matrixTransform(sheet.getScreenCTM());
			return [point.x, point.y];
		})(%q)`, letterInFrame, name))
	}
}

// choose clicks one of the buttons that go with the map.
func (v visitor) choose(label string) {
	v.t.Helper()
	v.See("#choices button", label)
	at := v.Eval(fmt.Sprintf(`[...document.querySelectorAll("#choices button")].findIndex(b => b.textContent === %q) + 1`, label))
	v.Click("#choices button:nth-child(" + at + ")")
}

func TestANewcomerPlaysTheBotInABrowser(t *testing.T) {
	v := visitNewClub(t)
	v.shot("start")
	v.Click("#bot summary")
	v.Click("#play-zuluwar-zulu")
	v.reads("Set-up", "")
	v.Click("#open-newer")
	v.reads("Turn 1: your move", "")
	report := v.Eval("location.href")
	v.send("MOVE Ntshingwyo 17")
	v.reads("Not done", "MOVE Ntshingwayo 17")

	// The refusal has the report's key, so the report can still be answered.
	v.Go(report)
	v.Wait(`!document.getElementById("open-newer")`)
	v.tap("Ntshingwayo", "11")
	v.hasWritten("MOVE Ntshingwayo 11")
	v.tap("Ntshingwayo")
	v.shot("zulu-chosen")
	v.tap("17")
	v.hasWritten("MOVE Ntshingwayo 17")
	v.shot("zulu-written")
	v.Click("#send")
	v.reads("Turn 1: waiting for the British", "")
	v.Wait(`/MOVE Ntshingwayo.* 17/.test(` + letterInFrame + `.body.innerText)`)

	v.Click("#open-newer")
	v.reads("Turn 2: your move", "")
	v.send("RESIGN")
	v.reads("Game over", "")
	v.Wait(`document.querySelector("label[for=text]").textContent === "Reply" && !document.querySelector(".cover.guided")`)
}

func TestDiplomacyIsOrderedByTapsOnAPhone(t *testing.T) {
	v := visitNewClub(t)
	v.Screen(360, 740, true)
	v.shot("start-phone")
	v.Click("#bot summary")
	v.shot("bot-phone")
	v.Click("#play-diplomacy-france")
	v.reads("Spring 1901", "")
	report := v.Eval("location.href")
	v.tap("A Par", "pic")
	v.hasWritten("A Par - Pic")
	v.tap("A Par")
	v.shot("diplomacy-phone")

	v.Click(".enlarge")
	v.See("#viewer #question", "A Par")
	v.tap("bur", "A Mar")
	v.choose("Support")
	v.tap("A Par", "bur", "F Bre")
	v.shot("viewer-phone")
	v.tap("mao")
	v.Screen(1280, 800, false)
	v.shot("viewer")
	v.Press("Escape")
	// The buttons then return to the reply box, and move what is below them.
	v.Wait(`!document.querySelector("#viewer[open], #viewer #question")`)
	v.hasWritten("A Par - Bur", "A Mar S A Par - Bur", "F Bre - Mao")
	v.Click("#send")
	v.Wait(`document.getElementById("letter") && location.href !== "` + report + `"`)
	v.See(".row", "Fall 1901")

	// A fleet that could reach two coasts is asked which.
	v.Click(".row")
	v.reads("Fall 1901", "")
	v.tap("F Mao", "spa")
	v.See("#question", "Which of these?")
	v.shot("coasts")
	v.Click("#choices button")
	v.hasWritten("F Mao - Spa/nc")
	v.Click("#send")
	v.reads("Orders received", "F Mao - Spa/nc")
}

func TestALessonIsAnsweredFromItsMap(t *testing.T) {
	v := visitNewClub(t)
	v.Screen(360, 740, false)
	v.Click("#learn-diplomacy")
	v.reads("diplomacy lesson 1", "")
	v.shot("lesson-phone")
	v.Click("#short-replies [value=HINT]")
	v.reads("hint", "")

	// The hint has a good answer, which the close-up's guide must know.
	steps := v.Eval(`JSON.parse(` + letterInFrame + `.querySelector("[data-guide]").dataset.guide).units.flatMap(unit => unit.then
		.filter(move => move.place && ` + letterInFrame + `.body.innerText.includes(move.order)).slice(0, 1).flatMap(move => [unit.label, move.place]))`)
	v.tap(strings.Split(steps, ",")...)
	v.shot("lesson-written")
	v.Click("#send")
	v.reads("Right", "")
	v.Click("#short-replies [value=SKIP]")
	v.reads("diplomacy lesson 3", "")
}

func TestTwoFriendsOpenATable(t *testing.T) {
	v := visitNewClub(t)
	v.Click("#friend summary")
	v.Type("#friend-name", "anne")
	v.Eval(`document.getElementById("terms").value = "table"`)
	v.shot("friend")
	v.Click("#challenge")
	v.See("#friends-inbox", "anne@club.test")
	v.shot("challenged")

	anne := visitor{v.NewTab(), t}
	anne.Go(v.Eval(`document.getElementById("open-friend").href`))
	anne.See(".row", "a challenge")
	anne.Click(".row")
	anne.Click("#short-replies [value=ACCEPT]")
	anne.reads("table-1", "")
	file := filepath.Join(t.TempDir(), "turn1.vlog")
	must(t, os.WriteFile(file, []byte("\x00a Vassal log"), 0o600))
	anne.Upload("#attach", file)
	anne.See(".attached", "turn1.vlog")
	anne.shot("attached")
	anne.Click("#send")

	v.Go(v.Eval("location.href"))
	v.Wait(`document.querySelectorAll(".row").length === 3`)
	v.Click(".row")
	v.See("#files", "turn1.vlog")
}
