package moderator_test

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

func (c *clubhouse) copyOfFile(file string) string {
	twin := filepath.Join(c.t.TempDir(), "copy")
	c.must(os.WriteFile(twin, c.read(file), 0o600))
	return twin
}

func TestEachFormOfPressReachesJustItsReaders(t *testing.T) {
	c := congress(t, admin.NewGame{})
	for heading, want := range map[string]string{
		"PRESS TO frg": "fgr", "press to g": "g", "PRESS TO ALL BUT r": "afgit", "PRESS TO ALL BUT fr": "agit", "PRESS TO all but Russia and Turkey": "afgi",
		"BROADCAST": "afgirt", "broadcast": "afgirt", "PRESS TO ALL": "afgirt", "PRESS TO fr": "fr", "PRESS TO f, r": "fr", "PRESS TO efg": "fg", "PRESS TO France": "f",
		"PRESS TO ger": "g", "PRESS fra:": "f", "PRESS fr:": "f", "PRESS TO ft WHITE": "ft", "PRESS italy, turkey:": "it",
		"PRESS TO Germany re: Belgium": "", "PRESS Germany re:": "", "PRESS TO Germany at": "", "PRESS at:": "", "PRESS TO at:": "at", "PRESS TO fra": "", "PRESS TO m": "", "PRESS TO e": "", "PRESS TO fx": "", "PRESS": "", "PRESS TO ALL BUT": "", "PRESS TO ALL r": "", "PRESS TO f GREY": "", "PRESS TO f -WHITE": "",
		"PRESS TO f FAKE BROADCAST": "",
	} {
		sent, got := c.order(england, "g", heading+"\nNote on "+fmt.Sprint(len(c.filed))+"\nENDPRESS"), ""
		for i, address := range diplomats {
			if strings.Contains(sent[address].Text, "Note on") && address != england {
				got += string(powers[i][0])
			}
		}
		if got != want || want == "" && !strings.Contains(sent[england].Subject, "Not done") {
			t.Errorf("%q went to %q, want %q:\n%s", heading, got, want, sent[england].Text)
		}
		c.must(c.Store.Update(func(tx *store.Tx) error { return tx.Rates().Put(england, store.Rate{}) }))
	}
}

func TestPressLeftOpenNeverTakesOrdersWithIt(t *testing.T) {
	c := congress(t, admin.NewGame{})
	for _, typed := range []string{
		"PRESS TO g\nHello.\nA Par - Bur", "PRESS TO g\nHello.\nA Par - Bur\nSIGNOFF\nENDPRESS", "BROADCAST\nHello.\nA Par - Bur",
		"PRESS TO g\nHello.\nA Par - Bur\nPRESS TO e\nHello.\nENDPRESS", "press to g\nHello.\nA Par - Bur\npress to all but g\nHello.\nendpress",
		"PRESS TO g\nHello.\nA Par - Bur\nBROADCAST\nHello.\nENDPRESS", "PRES TO g\nA Par - Pic\nENDPRESS",
	} {
		c.inert(c.answer(c.newest[france], france, typed), france, "Nothing in your letter was played or sent")
	}
}

func TestTheSameAnswerCanBeGivenTwice(t *testing.T) {
	c := congress(t, admin.NewGame{})
	c.order(england, "g", "PRESS f: Yes")
	c.alone(england, "PRESS f: Yes")
	c.order(france, "g", "PRESS e: Are you sure?")
	c.says(c.order(england, "g", "PRESS f: Yes")[france], "| Yes")
}

func TestEachKindOfPress(t *testing.T) {
	for _, kind := range []struct {
		manners store.Manners
		// These are what Germany gets of plain, grey and white press to them alone, and of a broadcast.
		want [4]string
	}{
		{store.Manners{}, [4]string{"France", "", "France", "France"}},
		{store.Manners{Press: store.Grey}, [4]string{"grey", "grey", "", "grey"}},
		{store.Manners{Press: store.Mixed}, [4]string{"France", "grey", "France", "France"}},
		{store.Manners{PublicPress: true}, [4]string{"", "", "", "France"}},
		{store.Manners{Press: store.NoPress}, [4]string{}},
	} {
		c := congress(t, admin.NewGame{Manners: kind.manners})
		for i, heading := range []string{"PRESS g", "PRESS GREY g", "PRESS TO g WHITE", "BROADCAST"} {
			subject := c.order(france, "g", heading+": note "+fmt.Sprint(i))[germany].Subject
			if want := kind.want[i]; (subject == "") != (want == "") || !strings.Contains(strings.ToLower(subject), strings.ToLower(want)) {
				t.Errorf("%+v, %q: %q", kind.manners, heading, subject)
			}
		}
		c.does(master, "END g")
		c.says(c.order(france, "g", "PRESS g: well played")[germany], "well played")
	}
}

// site builds the archive, and returns its files.
func (c *clubhouse) site() map[string]string {
	a := archive.Archive{Folder: c.t.TempDir(), Club: c.Club, Zone: c.Zone, Pages: c.Pages, Rules: c.Rules, Record: c.ArchiveRecord, File: c.Store.File}
	a.CampaignRecord = c.CampaignRecord
	a.CampaignTurn = func(to io.Writer, name string, turn int) error {
		return c.Campaigns().WritePublishedTurn(to, admin.TurnRef{Name: name, Turn: &turn})
	}
	editions, err := c.GameVersions()
	c.must(err)
	tables, err := c.Tables()
	c.must(err)
	_, err = a.Build(c.t.Context(), editions, tables)
	c.must(err)
	files := map[string]string{}
	c.must(filepath.WalkDir(a.Folder, func(path string, entry os.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(path, a.Folder)] = string(c.read(path))
		}
		return err
	}))
	return files
}

// Two games that differ only in who wrote some grey press look the same to everyone else, even once they are over.
func TestGreyPressIsNeverTraced(t *testing.T) {
	looks := func(author string) (all string) {
		c := congress(t, admin.NewGame{Manners: store.Manners{Press: store.Grey}})
		all += c.order(author, "g", "PRESS TO ALL BUT r: Russia lies.\nBROADCAST: Peace!")[germany].Text
		all += c.order(germany, "g", "HISTORY")[germany].Text + string(c.export("germany")) + fmt.Sprint(c.site())
		c.does(master, "END g")
		c.sound()
		all += c.order(germany, "g", "HISTORY")[germany].Text + string(c.export(engine.Public)) + fmt.Sprint(c.site())
		if strings.Count(all, "Russia lies.") != 3 || !strings.Contains(all, "open grey press") {
			t.Errorf("the press is missing:\n%.3000s", all)
		}
		c.does(author, "FORGET ME")
		c.reply(author, "CONFIRM")
		if strings.Contains(string(c.export(engine.Public)), "Peace!") {
			t.Error("grey press outlived its author's erasure")
		}
		// The digest of press that is not published is salted with a secret that is never opened.
		for _, e := range c.journal() {
			all = strings.NewReplacer(e.Digest.String(), "", e.Hash.String(), "").Replace(all)
		}
		return all
	}
	a, b := strings.Split(looks(france), "\n"), strings.Split(looks(italy), "\n")
	for i := range min(len(a), len(b)) {
		if a[i] != b[i] && !strings.Contains(a[i], "checksum") && !strings.Contains(a[i], `"source"`) {
			t.Fatalf("these differ:\n%.600s\n%.600s", a[i], b[i])
		}
	}
}

func TestAGunboatGameNamesNobodyUntilItEnds(t *testing.T) {
	c := society(t, append(slices.Clone(envoys), "Eve", "Grace")...)
	// seen has all that was shown to each address, with the headers.
	seen := map[string]string{}
	note := func(sent post) {
		for to := range sent {
			raw, err := c.RenderRich(c.queued[to]).Compose(message.From{Address: c.Address})
			c.must(err)
			header, _, _ := strings.Cut(string(raw), "\r\n\r\n")
			seen[to] += header + c.received(to).Text + c.received(to).HTML
		}
	}
	wait := func(d time.Duration) {
		for to, letters := range c.wait(d) {
			for _, letter := range letters {
				seen[to] += letter.Subject + letter.Text
			}
		}
	}
	note(c.does(anne, "POST diplomacy GUNBOAT LATE REPLACE AS austria", "1 unnamed player", "Nobody is told who plays"))
	for i, from := range diplomats[1:] {
		note(c.does(from, "WANTED"))
		note(c.does(from, "JOIN 1 PREFER "+string(powers[i+1][0])))
	}
	const g = "diplomacy-1"
	c.says(c.about[france+" "+g], "You play France", "The players of diplomacy-1 are anonymous")
	note(c.does(eve, "WATCH "+g+"\nGAMES\nSTANDINGS"))
	c.does(eve, "PROFILE Carol", "!"+g)
	note(c.order(france, g, "PRESS TO eg: Hello.\nVACATION 1 day\nEXTEND 1 day\nPASS"))
	note(c.order(germany, g, "REFUSE\nHISTORY\nPROFILE\nPASS"))
	note(c.order(italy, g, "RESIGN"))
	wait(0)
	note(c.does(grace, "WANTED\nJOIN 2"))
	banned := c.does(master, "BAN Ravi")
	delete(banned, master)
	note(banned)
	wait(20 * day)
	c.cannot(master, "REPLACE "+g+" Carol", "!france (")
	list, err := c.List()
	c.must(err)
	host, _ := json.Marshal(list)
	record, err := c.Export(store.SeatRef{Game: g, Role: "england"})
	c.must(err)
	c.verify(record)
	seen["the host"] = string(host) + string(record) + fmt.Sprint(c.site())
	for reader, text := range seen {
		for _, name := range append(slices.Clone(envoys), "Grace") {
			if address := strings.ToLower(name) + "@club.test"; address != reader && (strings.Contains(text, name) || strings.Contains(text, address)) {
				i := max(strings.Index(text, name), strings.Index(text, address))
				t.Errorf("%s was shown %s: %s", reader, name, text[max(0, i-200):i+20])
			}
		}
	}
	if len(seen) != 11 || strings.Contains(c.log.String(), "role=") {
		t.Errorf("%d readers were tried, or the log names a role", len(seen))
	}
	c.says(c.does(master, "END "+g)[eve], "The players of diplomacy-1 were Anne as Austria, Bob as England, Carol as France", "Earlier, Ines played italy")
	if site := fmt.Sprint(c.site()); !strings.Contains(site, "Carol") || c.holder(g, "france") != carol {
		t.Error("the players were not named at the end")
	}
	c.sound()
}

func TestPreferencesShareOutTheSides(t *testing.T) {
	c := society(t, envoys...)
	c.cannot(anne, "PREFER E[FG", "between [ and ]")
	c.cannot(anne, "SET PREFERENCE EFE", "between [ and ]")
	c.cannot(anne, "PREFER England England", "england twice")
	c.cannot(anne, "POST diplomacy LOT PREFER E", "leave out PREFER")
	c.cannot(anne, "POST zuluwar GUNBOAT", "three or more sides")
	c.cannot(anne, "POST zuluwar UNTIL 1880", "cannot be given a last year")
	c.cannot(anne, "POST diplomacy UNTIL 1850", "from 1901")
	c.does(anne, "SET PREFERENCE E[FGR]\nPOST diplomacy GREY PRESS NO PARTIAL UNTIL 1907", "Diplomacy until 1907", "never signed, and can go only to all")
	c.does(bob, "JOIN 1 PREFER England, Turkey")
	c.does(carol, "PREFER [Turkey Italy]\nJOIN 1")
	c.does(dave, "JOIN 1 AS france")
	c.does(italy, "JOIN 1 PREFER T")
	c.does(russia, "WANTED", "!england")
	c.does(russia, "JOIN 1")
	c.does(turkey, "JOIN 1")
	got := map[string]engine.Role{}
	for _, p := range c.summary("diplomacy-1").Players {
		got[p.Address] = p.Role
	}
	// Anne or Bob must give up England, and then it costs least if Carol takes Italy.
	if got[dave] != "france" || got[carol] != "italy" || got[bob] != "england" || got[italy] != "turkey" || got[anne] != "germany" && got[anne] != "russia" ||
		len(slices.Compact(slices.Sorted(maps.Values(got)))) != 7 {
		t.Errorf("the sides went %v", got)
	}
}
