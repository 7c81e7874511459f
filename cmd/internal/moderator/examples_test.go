package moderator_test

import (
	"cmp"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/club/roster"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/testing/manual"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/table"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const grace = "grace@club.test"

// exampleClub is the one that the help and the docs speak of.
func exampleClub(t *testing.T) *clubhouse {
	c := society(t, "Anne", "Bob", "Carol", "Frank", "Grace")
	c.Newsletter = 30 * day
	c.KeyedPerHour = 1e6
	c.KeylessPerAddress = 1e6
	c.KeylessInAll = 1e6
	c.start("ulundi", "zuluwar", "zulu="+anne, "british="+bob)
	c.start("hlobane", "zuluwar", "zulu="+bob, "british="+anne)
	c.start("isandlwana", "zuluwar", "zulu="+grace, "british="+carol)
	c.does(master, "APPOINT Grace\nBAN Frank\nTOURNAMENT spring SWISS")
	c.does(master, "TOURNAMENT autumn KNOCKOUT")
	c.does(bob, "POST\nENTER autumn")
	c.does(carol, "CHALLENGE Anne\nLADDER JOIN")
	c.does(bob, "POST BID 5 FOR british\nVACATION 2 days FROM 2027-09-01")
	c.does(anne, "POST\nENTER autumn\nLADDER JOIN\nWATCH isandlwana\nADDRESS ADD old@example.org")
	c.reply(anne, "CONFIRM")
	c.reply("old@example.org", "CONFIRM")
	c.order(anne, "hlobane", "PAUSE 9 days")
	c.order(bob, "hlobane", "AGREE")
	c.order(anne, "ulundi", "PASS")
	c.order(bob, "ulundi", "EXTEND 1 day")
	c.Admission = policy.ByApproval
	c.register(dave, "Dave")

	// Here the British have a probe to answer, and the Zulus a redoubt.
	c.start("probe", "zuluwar", "zulu="+carol, "british="+grace)
	c.order(carol, "probe", "PASS")
	c.order(grace, "probe", "SET PROBE ASK\nMOVE Pearson 33")
	// In 1879 the redoubt is in Natal, so no roll for surprise comes before the question.
	storm := admin.NewGame{Name: "storm", Rules: "zuluwar", ScenarioName: "1879", Scenario: c.Rules[0].About().Variants["1879"]}
	storm.Players = []admin.Player{{Role: "zulu", Address: grace}, {Role: "british", Address: carol}}
	_, err := c.Start(storm)
	c.must(err)
	c.collect()
	c.order(grace, "storm", "MOVE Ntshingwayo 17")
	c.order(carol, "storm", "MOVE Glyn 15\nMOVE Pulleine 15")
	c.order(grace, "storm", "SET STORM ASK\nMOVE Ntshingwayo 22")

	// In these the player of France has moves, a retreat or builds to order.
	for name, phase := range map[string]string{"vienna": "S1901M", "retreat": "F1901R", "winter": "W1901A"} {
		position := `phase = "` + phase + `"
			units = { england = ["A Lon", "F Nth"], france = ["A Par", "A Mar", "F Mao"], germany = ["A Mun"] }
			centres = { england = ["Lon"], france = ["Par", "Mar", "Bre", "Spa"], turkey = ["Con"] }
			` + map[string]string{"retreat": `dislodged = { france = [{ unit = "A Bur", retreats = ["Gas"] }] }`}[name]
		request := admin.NewGame{Name: name, ScenarioName: name, Scenario: []byte(position), Manners: store.Manners{Press: store.Mixed}}
		for _, role := range powers {
			request.Players = append(request.Players, admin.Player{Role: role, Address: cmp.Or(map[engine.Role]string{"france": carol, "england": grace}[role], admin.Bot)})
		}
		c.startDiplomacy(request)
	}

	// These have something for a master to correct, and Anne's team has a match to prepare for.
	c.start("rorkes", "zuluwar", "zulu="+carol, "british="+grace)
	c.order(grace, "rorkes", "RESIGN")
	c.startDiplomacy(admin.NewGame{Name: "paris", Players: []admin.Player{{Role: "germany", Address: grace}}})
	for _, role := range powers {
		c.order(c.holder("paris", role), "paris", "PASS")
	}
	_, err = c.ImportRoster(admin.Roster{File: []byte("name,email,rating\nCarol," + carol + ",1270\n"), Options: roster.Options{Quiet: true}})
	c.must(err)
	c.Admission = policy.Open
	c.admit(crowdNames(7)...)
	c.does(master, "TOURNAMENT league LEAGUE"+teamTitles)
	for i, name := range append(crowdNames(7), "Anne") {
		c.does(addressOf(name), "ENTER league TEAM "+teamNames[i/4])
	}
	c.does(master, "START league")
	c.wait(0)
	c.Admission = policy.ByApproval

	// At this table North has something for every order to be used on.
	_, err = c.Start(admin.NewGame{Name: "desk", Rules: "table", ScenarioName: "sampler", Scenario: table.Rules{}.About().Sample(), Players: []admin.Player{{Role: "north", Address: grace}, {Role: "south", Address: carol}}})
	c.must(err)
	c.collect()
	c.order(carol, "desk", "FAKE 1 allied FOR 4I\nDECK spare: Ambush, Joker\nDRAW 2 spare")
	c.order(carol, "desk", "GIVE Ambush TO north")
	c.order(grace, "desk", "ROLL 2d6\nROLL SECRET d6\nDRAW events UNSEEN\nSEAL plan:\na\nb\nEND SEAL\nHIDE Hornet AT A1\nFAKE 1 german FOR van\nFAKE 2 german FOR rear")
	for !strings.Contains(c.order(grace, "desk", "RESOLVE 2a")[grace].Subject, "your choice") {
		c.order(carol, "desk", "CHOOSE 2a REAL")
		c.order(grace, "desk", "FAKE 2 german FOR rear")
	}

	// Grace has finished one practice game, and is in the middle of another.
	c.does(grace, "PRACTICE zuluwar AS british")
	c.order(grace, "practice-1", "RESIGN")
	c.does(grace, "PRACTICE zuluwar AS british")

	// Grace umpires a new campaign, and another that has seven rolls and held messages.
	c.does(grace, "CAMPAIGN elba")
	request := campaignRequest("anne")
	request.Master = grace
	request.Players = append(request.Players, admin.Player{Role: "picton", Address: carol})
	_, err = c.Campaigns().StartCampaign(t.Context(), request, nil)
	c.must(err)
	c.collect()
	c.order(grace, "c", strings.Repeat("ROLL d6\n", 7)+"MESSAGES HELD")
	c.order(carol, "c", strings.Repeat("PRESS anne: Help!\n", 7)+asOrders("March."))
	return c
}

// works reports whether an example, after what it may need before it, is accepted from someone.
func (c *clubhouse) works(example string, letters []message.Outgoing) bool {
	c.t.Helper()
	before := ""
	if regexp.MustCompile(`^(MERGE|REMOVE|TRANSFER|MOVE Somopho)`).MatchString(example) {
		before = "SPLIT Somopho FROM Ntshingwayo" + map[bool]string{true: "\n", false: " WITH uVe\n"}[strings.HasPrefix(example, "REMOVE")]
	}
	if regexp.MustCompile(`^(IF|ELSE|ENDIF)\b`).MatchString(example) {
		before = "PHASE Fall 1901 Retreats\nIF Bur\n"
	}
	var files []message.Enclosure
	if strings.HasPrefix(example, "SEND ") || strings.Contains(example, "map.png") {
		files = append(files, attachment("map.png", "a map"))
		// The table's is the last. Other games would only name the file as unread.
		letters = letters[len(letters)-1:]
	}
	for _, letter := range letters {
		answer := c.deliver(c.enclosing(letter, "CHECK\n"+before+example, files...))[letter.To]
		if answer.To != "" && !strings.Contains(answer.Subject, "Not done") && !strings.Contains(answer.Subject, "No orders") && !strings.Contains(answer.Text, "it:\n  | "+example) &&
			!strings.Contains(answer.Text, "left out:") {
			return true
		}
		// Refusals in a row would be taken for a mail loop.
		c.must(c.Store.Update(func(tx *store.Tx) error { return tx.Rates().Put(letter.To, store.Rate{}) }))
	}
	return false
}

var (
	helpExample = regexp.MustCompile(`(?m)^  ((?:[A-Z]{2,}|[AF]|Build|Disband)(?: .*:.*| .*[^.\n])?)$`)
	codeSpan    = regexp.MustCompile("`((?:[A-Z]{3,}|[AF]|Build|Disband) [^`\n]+)`")
	codeBlock   = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	// These are parts of orders, a mistake, a toy game's order, and what the doctor prints.
	notExamples = regexp.MustCompile(`^(FOR ALL|FACE UP|TO HAND|LATE BOT|PRESS all:|MOVE Glyn 23 \(if it is safe\)|ROLL OPEN)$|^PROBLEM `)
)

func docExamples(c *clubhouse) (examples, hostCommands []string) {
	for _, page := range manual.Pages(c.t, "../../..") {
		text, err := os.ReadFile(page)
		c.must(err)
		for _, m := range codeSpan.FindAllStringSubmatch(string(text), -1) {
			examples = append(examples, m[1])
		}
		for _, m := range codeBlock.FindAllStringSubmatch(string(text), -1) {
			lines := strings.Split(strings.TrimSpace(m[2]), "\n")
			switch {
			case m[1] == "mail":
				examples = append(examples, lines...)
			case m[1] == "" && helpExample.MatchString("  "+lines[0]) && !strings.Contains(m[2], "->"):
				examples = append(examples, m[2])
			case m[1] == "csv" && strings.Contains(lines[0], "Outcome"):
				if told := newClub(c.t, 1).bring(true, m[2]); strings.Count(told, "added ") != len(lines)-1 {
					c.t.Errorf("%s has a sheet that gives %s", page, told)
				}
			case m[1] == "csv":
				_, err := newClub(c.t, 1).ImportRoster(admin.Roster{File: []byte(m[2])})
				c.must(err)
			}
			for _, line := range lines {
				if typed, ok := strings.CutPrefix(strings.TrimPrefix(line, "sudo "), "induna master "); ok {
					hostCommands = append(hostCommands, typed)
				}
			}
		}
	}
	return examples, hostCommands
}

func TestEveryExampleInTheHelpAndTheDocsWorks(t *testing.T) {
	c := exampleClub(t)
	var letters []message.Outgoing
	for _, about := range []string{anne + " ", master + " ", bob + " ", bob + " ulundi", bob + " hlobane", anne + " ulundi", grace + " isandlwana", grace + " probe", grace + " storm", grace + " practice-2",
		carol + " vienna", grace + " vienna", carol + " retreat", carol + " winter", grace + " elba", grace + " c", carol + " c", grace + " desk"} {
		letters = append(letters, c.about[about])
	}
	examples, hostCommands := docExamples(c)
	help := c.afresh(eve, "", "HELP")[eve].Text + c.order(anne, "ulundi", "HELP")[anne].Text + c.order(bob, "ulundi", "HELP")[bob].Text +
		c.order(carol, "vienna", "HELP")[carol].Text + c.order(grace, "desk", "HELP")[grace].Text
	for _, topic := range command.Topics() {
		help += c.does(master, "HELP "+topic, "HELP ON "+topic)[master].Text
	}
	for _, m := range helpExample.FindAllStringSubmatch(help+c.register(eve, "")[eve].Text, -1) {
		examples = append(examples, m[1])
	}
	slices.Sort(examples)
	examples = slices.DeleteFunc(slices.Compact(examples), notExamples.MatchString)
	if len(examples) < 150 || len(hostCommands) < 3 {
		t.Errorf("only %d examples and %d commands of the host were found", len(examples), len(hostCommands))
	}
	for _, example := range examples {
		// Alone, CHECK has nothing to try.
		if example != "CHECK" && !c.works(example, letters) {
			t.Errorf("nobody can send %q", example)
		}
	}
	for _, example := range []string{"JOIN 99", "MOVE Nobody 23", "FROBNICATE 2", "Hello"} {
		if c.works(example, letters) {
			t.Errorf("%q was accepted", example)
		}
	}
	for _, line := range hostCommands {
		d := admin.MasterCommand{Lines: []string{line}}
		if words := strings.SplitN(line, " ", 3); words[0] == "--as" {
			d = admin.MasterCommand{As: words[1], Lines: words[2:]}
		}
		if _, err := c.Command(d); err != nil {
			t.Errorf("induna master %s: %v", line, err)
		}
	}
}
