package moderator_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/store"
)

func (c *clubhouse) people() int {
	people, err := c.People()
	c.must(err)
	return len(people)
}

func TestJoiningByMail(t *testing.T) {
	c := newClub(t, 1)
	c.says(c.afresh(anne, "", "help")[anne], "REGISTER Mary Jones")
	c.says(c.reply(anne, "Hello,\n\nRegister Anne Smith\nzone paris\n\nThanks")[anne], "Reply CONFIRM", "| REGISTER Anne Smith")
	request := c.newest[anne]
	c.deliver(c.answer(request, eve, "CONFIRM"))
	if c.people() != 0 {
		t.Fatal("someone joined without confirming")
	}
	c.says(c.deliver(c.answer(request, anne, "Lovely, thank you"))[anne], "Welcome, Anne Smith", "Europe/Paris")

	c.says(c.afresh(bob, "REGISTER", "")[bob], "Reply CONFIRM")
	c.says(c.reply(bob, "")[bob], "Until you give one, you are Player 2")
	c.cannot(bob, "NAME anne smith", "Another member is called")
	c.cannot(bob, "NAME Anne", "Another member is called")
	c.cannot(bob, "NAME Player 1", "could be taken for something else")
	c.cannot(bob, "NAME bob@club.test", "A name starts with a letter")
	c.cannot(bob, "NAME Bob\nZONE Narnia", "not a time zone")
	c.cannot(bob, "ZONE EST", "summer time")
	c.does(bob, "PROFILE", "You are Player 2.")

	c.says(c.afresh(eve, "Hello", "I would like to take part, please.")[eve], "REGISTER Mary Jones", "!Not done")
	c.afresh(eve, "", "REGISTER")
	c.says(c.reply(eve, "I didn't ask for this")[eve], "neither yes nor no")
	c.says(c.reply(eve, "no thanks")[eve], "cancelled")
	c.says(c.afresh(eve, "", "POST")[eve], "not a member's", "Did you mean: REGISTER")
	c.afresh(eve, "", "REGISTER")
	c.wait(16 * day)
	c.reply(eve, "CONFIRM")
	if c.people() != 2 {
		t.Error("a request was confirmed long after")
	}
}

func TestARegistrationCanBePutRightInTheReply(t *testing.T) {
	c := newClub(t, 1)
	c.afresh(anne, "", "REGISTER Anne Smiht")
	c.says(c.reply(anne, "REGISTER Anne Smith\nZONE Narnia")[anne], "not a time zone")
	c.says(c.reply(anne, "REGISTER Anne Smith\nZONE Oslo")[anne], "Welcome, Anne Smith", "!Smiht", "!ZONE Europe/London")
}

func TestClubsByApprovalAndClosed(t *testing.T) {
	c := society(t)
	c.Admission = policy.ByApproval
	sent := c.register(anne, "Anne")
	c.says(sent[anne], "has been asked")
	c.says(sent[master], anne, "APPROVE Player 2")
	c.cannot(anne, "WANTED", "yet to be approved")
	c.cannot(anne, "APPROVE Anne", "yet to be approved")
	c.says(c.reply(master, "approve")[anne], "Welcome, Anne")
	c.says(c.afresh(eve, "", "REGISTER Eve\nSTOP\nSTOP\nREGISTER Eve")[eve], "Nothing can follow")
	c.register(bob, "Bob")
	c.says(c.does(master, "REJECT Bob")[bob], "not approved")
	c.does(master, "ROSTER", "Anne, active", "Mona, master", "!Bob")

	c.Admission = policy.Closed
	c.says(c.afresh(carol, "", "REGISTER Carol")[carol], "This club is closed")
	c.says(c.afresh(carol, "", "STANDINGS")[carol], "is for members")
	c.says(c.afresh(dave, "", "HELP")[dave], "must be invited", "!REGISTER")
	c.says(c.afresh(dave, "", "STATUS")[dave], "must be invited", "!REGISTER")
	c.says(c.does(master, "INVITE carol@club.test Carol King")[carol], "invited by Mona")
	c.says(c.reply(carol, "I am away until Monday.")[carol], "neither yes nor no")
	c.says(c.reply(carol, "Yes please")[carol], "Welcome, Carol King")
}

func TestTheMasterNeedNotRegister(t *testing.T) {
	c := newClub(t, 1)
	c.Master = master
	c.Admission = policy.Closed
	c.says(c.afresh(master, "", "INVITE anne@club.test")[master], "Reply CONFIRM")
	c.says(c.reply(master, "What is this?")[master], "neither yes nor no")
	c.says(c.reply(master, "ok")[anne], "You are invited")
}

func TestNothingPrivateIsDoneWithoutAKey(t *testing.T) {
	c := society(t, "Anne")
	c.KeylessPerAddress = 20
	c.says(c.afresh(anne, "", "WANTED")[anne], "Nobody is looking")
	raw := c.arrival("From: " + anne + "\r\nMessage-ID: <1@x>\r\n\r\nNAME Fool\r\n").Raw
	c.says(c.deliver(string(raw))[anne], "Reply CONFIRM")
	if again := c.deliver(string(raw)); len(again) > 0 || c.member(anne).Name != "Anne" {
		t.Fatalf("a second copy sent %v, and she is %q", again, c.member(anne).Name)
	}
	c.says(c.reply(anne, "I am away until Monday.")[anne], "neither yes nor no")
	request := c.newest[anne]
	c.says(c.reply(anne, "PROFILE")[anne], "You are Anne", "has not been done")
	c.cannot(anne, "CONFIRM", "nothing to confirm")
	c.says(c.deliver(c.answer(request, anne, "No - I didn't send this"))[anne], "cancelled")
	c.says(c.deliver(c.answer(request, anne, "CONFIRM"))[anne], "nothing to confirm")
	c.says(c.deliver("Authentication-Results: mx; dmarc=fail\r\n" + c.answer(c.about[anne+" "], anne, "NAME Fool"))[anne], "DMARC")
	c.says(c.deliver("Authentication-Results: mx; dmarc=fail\r\n" + fresh(anne, "", "NAME Fool"))[anne], "DMARC", "!CONFIRM")
	c.deliver(c.answer(c.about[anne+" "], eve, "NAME Fool"))
	if c.member(anne).Name != "Anne" {
		t.Error("her key worked from another address")
	}
}

func TestOrdersWithoutAKeyWaitToBeConfirmed(t *testing.T) {
	c := zuluWar(t)
	came := c.now
	genuine := c.inert(fresh(zola, "my move", "MOVE Godide 34"), zola, "Reply CONFIRM", "| MOVE Godide 34")
	// A forger's letter must not ride on her answer to the first.
	forged := c.inert(fresh(zola, "my move", "RESIGN"), zola, "| RESIGN")
	c.inert(c.answer(c.about[zola+" g"], zola, "I am out of the office."), zola, "neither yes nor no")
	c.now = c.now.Add(time.Hour)
	c.says(c.deliver(c.answer(genuine, zola, "Confirm"))[anne], "your move")
	if entry := c.journal()[1]; len(c.journal()) != 2 || !entry.At.Equal(came) || entry.Orders[0] != "MOVE Godide 34" {
		t.Errorf("the journal has %+v", entry)
	}
	c.inert(c.answer(forged, zola, "CONFIRM"), zola, "old letter")

	c.inert(fresh(anne, "", "MOVE Glyn 99"), anne, "had no key", "would have been refused", "!Reply CONFIRM")
	c.inert(fresh(anne, "", "MOVE Glyn 23"), anne, "Reply CONFIRM")
	c.inertReply(anne, "cancel", "nothing was done")
	c.inertReply(anne, "CONFIRM", "No orders")
}

func TestSeveralAddressesAndAMove(t *testing.T) {
	const work, home = "anne@work.test", "anne@home.test"
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	if sent := c.does(anne, "ADDRESS ADD "+work, "Reply CONFIRM"); len(sent) != 1 {
		t.Fatal("the new address was asked before the old had confirmed")
	}
	c.says(c.reply(anne, "CONFIRM")[work], "if you are Anne")
	c.says(c.reply(work, "CONFIRM")[anne], "you can also write from "+work)
	c.says(c.deliver(c.answer(c.about[anne+" "+game], work, "PASS"))[anne], "waiting for the British")

	old := c.about[anne+" "+game]
	c.order(anne, game, "address "+home)
	c.reply(anne, "yes")
	if c.member(anne).Address() != anne {
		t.Fatal("she moved before the new address had confirmed")
	}
	sent := c.reply(home, "CONFIRM")
	c.says(sent[anne], "now goes to the new address", "!"+home)
	c.says(sent[home], "Mail goes to "+home, "fresh report")
	c.says(c.wait(0).last(home), "["+game+"]", "YOUR IMPIS")
	c.says(c.deliver(c.answer(old, home, "STATUS"))[home], "old letter")
	c.says(c.deliver(c.answer(c.newest[home], anne, "STATUS"))[anne], "does not hold the seat")
	c.cannot(home, "ADDRESS REMOVE "+home, "Your mail goes to that address")
	c.cannot(home, "ADDRESS "+c.Address, "the moderator's own")
	c.says(c.ask(home, "ADDRESS "+work+" <mailto:"+work+">")[work], "Mail goes to "+work)
	c.says(c.ask(work, "ADDRESS "+home+"\nADDRESS REMOVE "+work)[home], "Mail goes to "+home, "!also write")

	// Asking must not show whose an address is.
	c.does(bob, "ADDRESS "+home)
	c.says(c.reply(bob, "CONFIRM")[bob], "A letter has gone")
	c.says(c.reply(home, "CONFIRM")[home], "a member's already")
}

func TestAMasterStandsInForALostAddress(t *testing.T) {
	c := society(t, "Anne", "Bob")
	game := c.match(anne, bob, "")
	c.cannot(bob, "READDRESS Anne bob2@club.test", "Only a master")
	c.does(master, "READDRESS Anne anne@new.test")
	c.reply(master, "CONFIRM")
	c.reply("anne@new.test", "CONFIRM")
	c.wait(0)
	c.says(c.order("anne@new.test", game, "PASS")[bob], "your move")

	c.does(master, "READDRESS Bob mona@elsewhere.test")
	c.reply(master, "CONFIRM")
	c.match(master, bob, "")
	c.reply("mona@elsewhere.test", "CONFIRM")
	if c.member(bob).Address() != bob {
		t.Error("she took her opponent's mail")
	}
}

func TestNewKeys(t *testing.T) {
	c := society(t, "Anne", "Bob")
	over, game := c.match(anne, bob, ""), c.match(anne, bob, "")
	c.order(bob, over, "RESIGN")
	forwarded, finished, welcome := c.about[anne+" "+game], c.about[anne+" "+over], c.about[anne+" "]
	c.does(anne, "NEW KEYS", "no longer work", "for 1 game")
	c.says(c.wait(0).last(anne), "Turn 1: your move")
	c.says(c.deliver(c.answer(forwarded, anne, "PRESS british: I am a fool"))[anne], "old letter")
	c.says(c.deliver(c.answer(finished, anne, "NAME Fool"))[anne], "old letter")
	c.says(c.deliver(c.answer(welcome, anne, "NAME Fool"))[anne], "Reply CONFIRM")
	c.says(c.order(anne, game, "PASS")[bob], "your move")

	copied := c.about[bob+" "]
	c.says(c.deliver("Cc: " + eve + "\r\n" + c.answer(copied, bob, "WANTED"))[bob], "That key no longer works")
	c.says(c.deliver(c.answer(copied, bob, "NAME Fool"))[bob], "Reply CONFIRM")
}

func TestTextOnlyMail(t *testing.T) {
	c := society(t, "Anne", "Bob")
	c.does(bob, "PROFILE")
	if !strings.Contains(c.RenderRich(c.queued[bob]).HTML, "<li>Mail goes to") {
		t.Error("a letter about the club has no HTML")
	}
	c.does(anne, "FORMAT TEXT", "plain text only")
	c.order(bob, c.match(anne, bob, ""), "RESIGN")
	if plain, rich := c.RenderRich(c.queued[anne]), c.RenderRich(c.queued[bob]); plain.HTML != "" || len(plain.Enclosures) != 1 || rich.HTML == "" || len(rich.Enclosures) != 2 {
		t.Errorf("she got %d bytes of HTML and %d files, and he %d files", len(plain.HTML), len(plain.Enclosures), len(rich.Enclosures))
	}
}

func TestStop(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol")
	if sent := c.does(carol, "stop", "You have left"); sent[carol].To != carol || c.does(master, "BROADCAST: Hello")[carol].To != "" {
		t.Error("she was written to after STOP")
	}
	c.cannot(bob, "CHALLENGE Carol", "No member is called")
	c.does(carol, "REGISTER", "Welcome, Carol")

	game := c.match(anne, bob, "")
	c.does(anne, "POST\nLADDER JOIN")
	c.says(c.order(anne, game, "STOP\nPASS")[anne], "must be confirmed")
	c.says(c.order(anne, game, "STOP")[anne], "Reply CONFIRM", "It gives up "+game)
	c.says(c.reply(anne, "CONFIRM")[anne], "given up 1 game")
	sent := c.wait(0)
	c.says(sent.last(bob), "Game over", "is forfeit", "goes from 1500 to 1662")
	if len(sent[anne]) > 0 {
		t.Errorf("she was sent %q", sent.last(anne).Subject)
	}
	c.does(bob, "WANTED\nLADDER", "!Anne")
	if _, err := c.Start(admin.NewGame{Name: "g", Rules: "zuluwar", Players: []admin.Player{{Role: "zulu", Address: anne}, {Role: "british", Address: admin.Bot}}}); err == nil {
		t.Error("the host seated someone who had left")
	}
}

func TestErasureLeavesRecordsThatVerify(t *testing.T) {
	file := filepath.Join(t.TempDir(), "db")
	const her = "wilhelmina@club.test"
	c := clubIn(t, file, 1).admit("Wilhelmina", "Bob")
	game := c.match(her, bob, "")
	c.order(her, game, "PRESS all: I live in Xanadu\nPRESS british: at 12 Xanadu Road\nPASS")
	c.order(bob, game, "PRESS all: Bob's own words")
	b := c.backup()
	c.does(her, "FORGET ME", "Reply CONFIRM")
	c.says(c.reply(her, "CONFIRM")[her], "have been erased")
	c.says(c.wait(0).last(bob), "since Player 2 has")
	lines := c.logbook()
	c.must(c.Store.Update(func(tx *store.Tx) error { return tx.Logbook().DeleteThrough(lines[len(lines)-1]) }))
	c.wait(3 * day)
	again, _, _ := c.restore(b, lines, nil)
	for _, c := range []*clubhouse{c, again} {
		c.sound()
		record, err := c.Export(store.SeatRef{Game: game})
		c.must(err)
		if bytes.Contains(record, []byte("Xanadu")) || !bytes.Contains(record, []byte("Player 2")) || !bytes.Contains(record, []byte("own words")) {
			t.Errorf("the record is\n%.2000s", record)
		}
	}
	c.must(c.Store.Compact(t.Context())) // The daemon does this for the erasure's last task.
	data, err := os.ReadFile(file)
	c.must(err)
	for _, trace := range []string{"wilhelmina", "xanadu"} {
		if i := bytes.Index(bytes.ToLower(data), []byte(trace)); i >= 0 {
			t.Errorf("the database still has %q", data[max(0, i-100):i+100])
		}
	}
	c.must(c.Store.Check())
	c.says(c.register(her, "Anew")[her], "Welcome, Anew")
}

func TestSlipsInCommandsGetASuggestion(t *testing.T) {
	c := society(t, "Anne", "Bob")
	for typed, want := range map[string]string{
		"CHALENGE Bob": "Did you mean: CHALLENGE Bob", "standigns": "Did you mean: STANDINGS", "jion 4": "Did you mean: JOIN 4", "FROBNICATE": "HELP lists them",
		"POST PASE 2 days": "Is it PACE?", "POST zuluwra": "Is it zuluwar?", "CHALLENGE Bbo": "Is it Bob?", "VACATION soon": "a length of time",
		"Name your price, my friend.": "reads like a sentence", "Thanks!\nJohn": "No command was found", "CHALLENGE " + bob: "never by address",
	} {
		c.cannot(anne, typed, want)
	}
	c.does(anne, "HELP vacaton", "HELP ON VACATION")
	game := c.match(anne, bob, "")
	c.says(c.order(anne, game, "VACATOIN 3 days\nPASS")[anne], "Did you mean: VACATION 3 days")
	sent := c.order(anne, game, "Challenge accepted!\nStop that, Bob.\nName your price\nEnd of story\nPause for thought\nvacation 3 days\nPASS")
	c.says(sent[anne], "not read as orders", "Your vacation runs from", "waiting for the British")
	c.says(sent[bob], "your move", "Anne is on vacation")
}

func TestRosters(t *testing.T) {
	utf16 := func(text string) string {
		out := "\xff\xfe"
		for _, r := range text {
			out += string([]byte{byte(r), byte(r >> 8)})
		}
		return out
	}
	for name, file := range map[string]string{
		"plain":   "name,email,rating,games\nZoë Smith,zoe@club.test,1650,12\nBob,bob@club.test,,\n",
		"Excel":   "\ufeffE-mail Address,Notes,Name,Rating,Games Played\r\nzoe@club.test,\"two\r\nlines, too\",Zoë Smith,\"1,650\",12\r\n,,,,\r\nbob@club.test,,Bob\r\n",
		"German":  "sep=;\r\nFirst name;Surname;Mail;Elo;Games\r\nZoë;Smith;zoe@club.test;1.650,2;12\r\nBob;;bob@club.test;;\r\n",
		"Unicode": utf16("Our club\t\t\r\nName\tEmail\tRating\r\nZoë Smith\tzoe@club.test\t1650\r\nBob\tbob@club.test\t\r\n"),
		"Mac":     "Name,Email,Game,Rating\rZoë Smith,zoe@club.test,Zulu War,1650\rZoë Smith,zoe@club.test,overall,1650\rBob,bob@club.test,,",
	} {
		c := newClub(t, 1)
		for _, added := range []int{2, 0} {
			c.now = c.now.Add(time.Second)
			if intake, err := c.ImportRoster(admin.Roster{File: []byte(file)}); err != nil || intake.Added != added || len(c.collect()) != added || intake.Rated > 0 != (added > 0) {
				t.Fatalf("%s gave %+v, %v", name, intake, err)
			}
		}
		c.does(bob, "STANDINGS", "1 - Zoë Smith 1650", "!Bob")
		c.must(c.CheckRatings())
	}
	for file, want := range map[string]string{
		"name,rating\nAnne,1500\n": "no column is headed", "email\n": "no members", "PK\x03\x04": "save it as CSV",
		"email,rating\na@club.test,1500\nb@club.test,high\nnobody,1500\n": "line 3: the rating \"high\" is not a number from 100 to 4000; for an unrated player, leave it empty\nline 4:",
		"email\na@club.test\nA@club.test\n":                               "line 3: its address is on line 2 too",
		"name,email\n\"Anne,a@club.test\nBob,b@club.test\n":               "line 2: a quotation mark",
		"email,rating,game\na@club.test,1500,chess\n":                     "no game called \"chess\"", "email,zone\na@club.test,Mars\n": "line 2: \"Mars\"",
	} {
		c := newClub(t, 1)
		if _, err := c.ImportRoster(admin.Roster{File: []byte(file)}); err == nil || !strings.Contains(err.Error(), want) || c.people() != 0 {
			t.Errorf("%q gave %v", file, err)
		}
	}
}

func TestARosterCannotRepeatAName(t *testing.T) {
	c := society(t, "Anne")
	_, err := c.ImportRoster(admin.Roster{File: []byte("name,email\nJohn Smith,j1@club.test\njohn smith,j2@club.test\nAnne,a2@club.test\nAnne," + anne)})
	if err == nil || !containsAll(err.Error(), "line 3: another member is called john smith", "line 4: another") || strings.Count(err.Error(), "line") != 2 {
		t.Errorf("got %v", err)
	}
}

func TestEveryQuestionInALetterIsAnsweredOnce(t *testing.T) {
	c := society(t, "Anne", "Bob")
	const asked = "HELP POST\nHELP VACATION\nHELP POST\nZONE London\nPROFILE\nFORMAT TEXT"
	for _, answer := range []string{c.does(anne, asked)[anne].Text, c.order(anne, c.match(anne, bob, ""), asked)[anne].Text} {
		for _, once := range []string{"HELP ON POST", "HELP ON VACATION", "You are Anne"} {
			if strings.Count(answer, once) != 1 {
				t.Errorf("want %q once in\n%s", once, answer)
			}
		}
	}
	c.cannot(anne, "PROFILE Player 9", "Player 9 is not a member now")
}

func TestPracticeIsNoWayIntoAClosedClub(t *testing.T) {
	c := society(t, "Anne")
	c.Practice = true
	c.Admission = policy.Closed
	c.says(c.afresh(eve, "", "PRACTICE")[eve], "Not done")
	c.says(c.afresh(anne, "", "PRACTICE zuluwar british")[anne], "You play the British")
}
