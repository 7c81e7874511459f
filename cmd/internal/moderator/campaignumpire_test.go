package moderator_test

import (
	"archive/zip"
	"bytes"
	"io"
	"maps"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive/campaignrecord"
	"github.com/induna/induna/mailer/message"
)

func zipOf(t *testing.T, name string, files map[string]string) message.Enclosure {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, text := range files {
		file, err := w.Create(name)
		if err == nil {
			_, err = io.WriteString(file, text)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return attachment(name, data.String())
}

func TestAnUmpireFoundsAndRunsACampaignByLettersAlone(t *testing.T) {
	c := campaignClub{society(t, "Anne", "Bob", "Carol")}
	c.does(master, "CAMPAIGN c The Hundred Days", "You are its umpire", "can carry")
	c.sends(master, "POSITIONS wellington picton ney\nSIDE allies: wellington, picton\nCOMMAND wellington: picton\nTURNS 4")
	c.refused(master, "COMMAND wellington: ney", "not on the same side")
	c.refused(master, "COMMAND picton: wellington", "cannot be under")
	for address, seat := range map[string]string{anne: "wellington", bob: "picton", carol: "ney"} {
		c.does(address, "JOIN c AS "+seat)
	}
	c.sends(master, "START")
	c.only(c.work(), anne, bob, carol, master)

	c.sends(anne, asOrders("Hold the ridge."))
	c.sends(bob, asOrders("Fly."))
	c.wait(7*day + time.Hour)
	c.reads(master, "Hold the ridge.", "Fly.", "No orders: ney")
	c.refused(carol, asOrders("Late."), "have closed")
	c.says(c.sends(master, "RETURN picton: Men cannot fly.")[bob], "Men cannot fly.")
	c.only(c.sends(bob, asOrders("March.")), bob, master)
	c.hasFiles(master, "orders-picton.txt")

	c.only(c.sends(master, "SEND", attachment("Picton.txt", "Mud.\r\n"), attachment("allies.png", everyByte()), attachment("notes.doc", "mine")), master)
	c.reads(master, "WHO WILL GET WHAT", `"Mud."`, "no report for ney", "notes.doc", "you must first see")
	c.only(c.work())
	c.sends(master, "SEND")
	c.work()
	if want := map[string]string{"Picton.txt": "Mud.\r\n", "allies.png": everyByte()}; !maps.Equal(c.files(bob), want) {
		t.Error("the reports did not arrive byte for byte")
	}
	c.hasFiles(anne, "Picton.txt", "allies.png")
	c.hasFiles(carol)

	c.postTurn("", zipOf(t, "turn.zip", map[string]string{"turn 2/ney.txt": "Fog.", "turn 2/all.txt": "Gazette", "__MACOSX/._ney.txt": "litter"}))
	c.hasFiles(carol, "all.txt", "ney.txt")
	c.hasFiles(bob, "all.txt")

	c.postTurn("REPORT wellington\nFor you alone.\nEND REPORT\nREPORT ney\nAnd for you.\nEND REPORT")
	c.reads(anne, "For you alone.", "!And for you.")
	c.reads(bob, "!For you alone.")

	c.postTurn("TEMPLATE\nYou have {{Men}} men.\nEND TEMPLATE", attachment("state.csv", "Turn 4;\r\nseat;men\r\nney; 900\r\npicton;\"1;200\"\r\n"))
	c.reads(carol, "You have 900 men.", "The campaign is over", "!1;200")
	c.reads(anne, "You have 1;200 men.")
	c.must(c.CheckGame("c"))
	if tables, err := c.Tables(); err != nil || len(tables.Standings) != 0 {
		t.Errorf("somebody was rated: %+v, %v", tables.Standings, err)
	}
}

func TestReportsThatMightGoAstrayAreRefused(t *testing.T) {
	c := umpiredCampaign(t)
	c.refused(master, "REPORT anne\nOne.\nREPORT bob\nTwo.\nEND REPORT", "never closed")
	c.refused(master, "REPORT carl\nOne.\nEND REPORT", "Is it carol?")
	c.refused(master, "", "misspelt", attachment("anne.txt", "One."), attachment("carl.txt", "Two."))
	c.refused(master, "", "by its folder it is for anne", zipOf(t, "turn.zip", map[string]string{"anne/bob.txt": "Two."}))
	c.refused(master, "", "cannot be opened", attachment("turn.zip", "no zip"))
	c.refused(master, "", "holds a reply key", attachment("anne.txt", string(c.newest[master].Key)))
	c.refused(master, "SEND", "No reports are waiting")

	c.refused(master, "", "needs a file template.txt", attachment("s.csv", "seat,men\nanne,1\n"))
	c.says(c.sends(master, "", attachment("all.csv", "seat,men"), attachment("bob.txt", "Caf\xe9"))[master], "All of the spreadsheet", "bob.txt is not UTF-8")
	c.says(c.sends(master, "REPORT bob\nMore.\nEND REPORT")[master], "has been replaced")

	template := attachment("template.txt", "{{men}}")
	c.refused(master, "", "the columns of s.csv are seat, guns", template, attachment("s.csv", "seat,guns\nanne,1\n"))
	c.refused(master, "", "two reports", template, attachment("s.csv", "seat,men\nanne,1\nanne,2\n"))
	c.refused(master, "", "more cells than", template, attachment("s.csv", "seat,men\nanne,1,200\n"))
	c.refused(master, "", "UTF-8", template, attachment("s.csv", "seat,men\nanne,\xe9\n"))
}

func TestAnUmpireDelaysAndStopsMessages(t *testing.T) {
	c := umpiredCampaign(t)
	c.says(c.sends(master, "MESSAGES HELD")[anne], "can read it, delay it or stop it")
	c.only(c.sends(anne, "PRESS bob: first\nPRESS bob: second\nPRESS bob: third\nPRESS bob: fourth"), anne)
	c.sends(master, "STATUS")
	c.reads(master, "Message 1", "fourth")
	c.only(c.sends(master, "DELIVER 1\nSTOP 2\nDELAY 3 BY 1"), master, bob)
	c.reads(bob, "| first", "!second")
	c.postTurn("REPORT all\nRain.\nEND REPORT")
	c.reads(bob, "| fourth", "!| third", "!| second")
	c.postTurn("REPORT all\nSun.\nEND REPORT")
	c.reads(bob, "| third", "!| fourth", "!| second")

	c.sends(master, "MESSAGES NONE")
	c.refused(anne, "PRESS bob: hello", "no press between seats")
	c.only(c.sends(anne, "PRESS umpire: a question"), anne, master)
}

func TestSecretRollsCanBeCheckedAfterwards(t *testing.T) {
	c := umpiredCampaign(t)
	c.only(c.sends(master, "ROLL 2d6+1 for the weather\nROLL d20 for the spy"), master)
	opened := func() (words []string) {
		for _, e := range c.record().Journal {
			if e.Roll != nil {
				words = append(words, e.Roll.Words)
			}
		}
		return words
	}
	if opened() != nil {
		t.Error("the record shows a secret roll")
	}
	c.refused(anne, "ROLL d6\nEND ORDERS", "Nothing above")
	c.sends(master, "REVEAL 2")
	c.postTurn("REPORT all\nRain.\nEND REPORT")
	c.reads(anne, "2 secret rolls", "for the weather", "!for the spy")
	c.sends(master, "END CAMPAIGN: Peace.")
	if len(opened()) != 2 {
		t.Errorf("the finished record opens %q", opened())
	}

	for name, change := range map[string]func(*campaignrecord.Record){
		"a die":       func(r *campaignrecord.Record) { r.Journal[2].Roll.Faces[0]++ },
		"its purpose": func(r *campaignrecord.Record) { r.Journal[2].Roll.Words += "!" },
		"its opening": func(r *campaignrecord.Record) { r.Journal[3].Roll = nil },
		"the seed":    func(r *campaignrecord.Record) { r.Seed[0]++ },
		"a digest":    func(r *campaignrecord.Record) { r.Journal[1].Seats[0].Reports[0]++ },
		"its end":     func(r *campaignrecord.Record) { r.Journal = r.Journal[:3] },
	} {
		r := c.record()
		change(&r)
		if r.Verify() == nil {
			t.Errorf("the record verifies with %s changed", name)
		}
	}
}
