package moderator_test

import (
	"archive/zip"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

func TestAProgramsTurnReachesEachSeatAlone(t *testing.T) {
	c := programmedCampaign(t)
	c.sends(anne, asOrders("anne's plan\nmoove north"))
	c.reads(anne, "THE GAME'S CHECKER SAYS", "2:moove north", "!| world")
	c.sends(bob, asOrders("link"))
	c.sends(carol, asOrders("large"))
	c.sends(master, "NOTICE: Next week is a holiday.")
	c.only(c.runTurn(), anne, bob, carol, master)

	seed := func() engine.Digest { return *c.record().Seed }
	c.hasFiles(anne, "news", "report.anne", "sheet.anne")
	c.reads(anne, "Next week is a holiday.", "anne's plan", "News of turn 1", "!For bob", "!Only for the master")
	c.hasFiles(bob, "news", "sheet.bob")
	c.reads(master, "Only for the master", `"report.bob" is a link`, "no report for bob")
	c.hasFiles(carol, "c-reports.zip", "news", "sheet.carol")
	zipped := c.files(carol)["c-reports.zip"]
	if z, err := zip.NewReader(strings.NewReader(zipped), int64(len(zipped))); err != nil || z.File[0].Name != "report.carol" {
		t.Errorf("the zip gives %v", err)
	}

	first := c.files(anne)
	for _, address := range []string{anne, carol} {
		letter := c.received(address)
		proof, _ := campaignrecord.ProofIn(letter)
		if seat, err := c.record().Check(proof); err != nil || string(seat)+"@club.test" != address {
			t.Errorf("the report of %s is found to be that of %q: %v", address, seat, err)
		}
		letter.Enclosures[0].Data[0]++
		if _, err := c.record().Check(proof); err == nil {
			t.Error("a changed report passed")
		}
	}

	c.runTurn()
	c.sends(anne, "REPORT 1")
	if !maps.Equal(c.files(anne), first) {
		t.Error("the copy of an old report differs from it")
	}
	c.refused(anne, "REPORT 9", "no report of turn 9")
	c.sends(master, "END CAMPAIGN: Enough.")
	if want := "\n1 " + campaign.ProgramSeed(seed(), 1, 1) + "\n"; !strings.Contains(first["report.anne"], want) {
		t.Errorf("the program was not given %q", want)
	}
}

func TestAProgramsFailureChangesNothing(t *testing.T) {
	c := programmedCampaign(t)
	head := c.record().Head
	c.sends(anne, asOrders("crash"))
	c.only(c.runTurn(), master)
	c.reads(master, "exit status 3", "the secret of the crash")
	if strings.Contains(c.log.String(), "secret of the crash") || c.record().Head != head || c.held("anne") != "crash\n" {
		t.Error("the log has what the program printed, or the campaign has changed")
	}

	c.sends(anne, asOrders("march"))
	c.runTurn()
	if report := c.files(anne)["report.anne"]; strings.Count(report, "\n1 ") != 1 {
		t.Errorf("the failed run left its mark on the world:\n%s", report)
	}
}

func TestAMasterPreviewsRerunsAndEditsATurn(t *testing.T) {
	c := programmedCampaign(t)
	c.sends(anne, asOrders("march"))
	c.sends(master, "PREVIEW")
	c.only(c.work(), master)
	c.hasFiles(master, "c-reports.zip")
	c.sends(master, "DISCARD")
	c.sends(master, "PREVIEW")
	unseen := c.about[master+" c"]
	c.work()
	c.says(c.deliver(c.answer(unseen, master, "SEND"))[master], "must be in reply to the letter that shows")
	c.sends(master, "SEND")
	c.work()
	c.reads(anne, "discarded a preview of turn 1")
	first := c.files(anne)

	c.sends(anne, asOrders("for turn 2"))
	c.sends(master, "RERUN: A doubt.")
	c.only(c.work(), anne, bob, carol, master)
	c.reads(anne, "has been run again", "A doubt.", "Your orders for turn 2 still stand")
	if !maps.Equal(c.files(anne), first) {
		t.Error("the same turn came out differently")
	}

	fix := admin.Correction{Name: "c", Reason: "Lost orders.", HasOrders: true}
	_, err := c.Campaigns().Rerun(t.Context(), fix, c.stream(map[string]string{"orders/bob.txt": "found again\r\n"}))
	c.must(err)
	c.collect()
	c.reads(bob, "found again", "The host put in some orders")

	c.must(c.Campaigns().PutWorld(admin.Correction{Name: "c", Reason: "A new moon."}, c.stream(map[string]string{"world/world": "edited\n"})))
	c.runTurn()
	c.reads(anne, "The host edited the world: A new moon.", "edited 2 ", "for turn 2")
	c.must(c.CheckGame("c"))
}

func TestACampaignUnderWayMovesIn(t *testing.T) {
	c := programmedCampaign(t)
	request := campaignRequest("eve", "zola")
	request.Name = "old"
	request.Program = &store.Program{Engine: []byte(echoEngine)}
	request.HasWorld = true
	request.Turn = 41
	world := map[string]string{"world/world": "ancient\n", "world/report.eve": "Turn 40\n", "world/orders.zola": "stale\n"}
	_, err := c.Campaigns().StartCampaign(t.Context(), request, c.stream(world))
	c.must(err)
	c.collect()
	c.reads(eve, "Turn 40", "orders for turn 41")
	c.hasFiles(zola)

	_, err = c.Campaigns().RunTurn(t.Context(), admin.TurnRequest{Name: "old"})
	c.must(err)
	c.collect()
	c.reads(zola, "in turn 41 ancient", "!stale")
}

func TestARestoreNeverRunsATurnAgainUnnoticed(t *testing.T) {
	c := programmedCampaign(t)
	whole := c.backup()
	short := c.backup()
	c.sends(anne, asOrders("march"))
	c.runTurn()
	report := c.files(anne)
	c.sends(bob, asOrders("for turn 2"))

	restored, _, _ := c.restore(whole, c.logbook(), nil)
	again := campaignClub{restored}
	again.atTurn(2)
	again.sends(anne, "REPORT 1")
	if !maps.Equal(again.files(anne), report) || again.held("bob") != "for turn 2\n" || again.record().Head != c.record().Head {
		t.Error("the logbook did not bring back the campaign")
	}

	restored, _, told := c.restore(short, nil, nil)
	again = campaignClub{restored}
	again.says(told[master], "on hold")
	again.says(again.write(anne, asOrders("retreat"))[anne], "Not done", "on hold")
	again.wait(10 * day)
	again.only(again.work())
	_, err := again.Resume("c")
	again.must(err)
	again.says(again.collect()[anne], "goes on from turn 1", "may come out differently")
	again.sends(anne, asOrders("march"))
	again.runTurn()
	again.reads(anne, "The host resumed the campaign")
	if !maps.Equal(again.files(anne), report) {
		t.Error("the same orders gave another result")
	}
}

func TestTheSiteShowsACampaignOnlyWhenItIsOver(t *testing.T) {
	c := programmedCampaign(t)
	c.sends(anne, asOrders("<b>march</b>\npassword hunter2\nwrite to anne@example.org\nsay hunter2")+"PRESS bob: a private word")
	c.runTurn()
	pages := func() message.Outgoing {
		return message.Outgoing{Text: strings.Join(slices.Collect(maps.Values(c.site())), "\n")}
	}
	c.says(pages(), "It is turn 2", "!march", "!For bob")
	c.sends(master, "END CAMPAIGN: Anne wins.")
	c.says(pages(), "Anne wins.", "&lt;b&gt;march", "For bob alone", "only recorded",
		"!<b>march", "!hunter2", "!anne@", "!a private word", "!Only for the master")
}
