package moderator_test

import (
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/enginetest/toys"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

func TestStandingOrdersWhileWaiting(t *testing.T) {
	c := zuluWar(t)
	first, deadline := c.newest[anne], c.deadline("g")
	sent := c.reply(anne, "set probe for pearson 1-3 fight")
	if len(sent) != 1 || sent[anne].Key != first.Key || c.deadline("g") != deadline {
		t.Errorf("a standing order moved the game on: %v", sent)
	}
	c.says(sent[anne], "as understood: SET PROBE FOR Pearson 1-3 FIGHT", "YOUR STANDING ORDERS", "nothing to do for now")
	c.inertReply(anne, "SET WITHDRAW ALWAYS\nMOVE Glyn 23", "not your turn")
	c.inertReply(anne, "SET WITHDRAW ALWAYS\nSET RETREAT NORTH", "WEST or SOUTH")

	c.says(c.reply(zola, "PASS")[zola], "!Pearson 1-3")
	// A letter that crossed with the enemy's move still counts, and is no turn.
	c.says(c.deliver(c.answer(first, anne, "SET RETREAT SOUTH"))[anne], "SET RETREAT SOUTH", "do not end your turn")
	c.says(c.reply(anne, "MOVE Pearson 33")[anne], "stood to fight", "SET PROBE FOR Pearson 1-3 FIGHT", "!SET WITHDRAW")
	c.inertReply(anne, "STATUS", "SET WITHDRAW NEVER")
	c.inert(c.answer(first, anne, "SET RETREAT WEST"), anne, "old letter")
	c.replays(c.game().Ledger.Seed)
}

func TestTheSetUpStepAndAQuestionByMail(t *testing.T) {
	c := newClub(t, 1)
	_, err := c.Start(admin.NewGame{Name: "g", Rules: "zuluwar", SetUpStep: true, Players: []admin.Player{{Role: "zulu", Address: zola}, {Role: "british", Address: anne}}})
	c.must(err)
	c.says(c.collect()[anne], "Set-up: your move", "and then the word PASS")
	c.inertReply(zola, "MOVE Godide 39", "not your turn")
	c.says(c.reply(anne, "SET PROBE ASK\nPASS")[zola], "Turn 1: your move", "The war begins", "!ASK")
	c.reply(zola, "SET BLUFF +3\nPASS")

	report := c.newest[anne]
	sent := c.reply(anne, "MOVE Pearson 33")
	c.says(sent[anne], "Turn 1: your decision", "stopped for a decision", "said to hold 5 ibuthos", "FIGHT 33 REDOUBT 33 WITHDRAW 33 TO 32", "!SAMPLE")
	c.says(sent[zola], "waiting for the British", "still to come", "!FIGHT 33")
	c.inert(c.answer(report, anne, "FIGHT 33"), anne, "old letter")
	promised, question := shownDigest(t, sent[anne].Text, "SHA-256 of the next key"), c.newest[anne]

	answer := c.reply(anne, "fight")[anne]
	if c.checkDice(answer.Text, promised) == 0 {
		t.Errorf("no battle in\n%s", answer.Text)
	}
	if again := c.inert(c.answer(question, anne, "fight"), anne); again.Text != answer.Text {
		t.Errorf("an answer sent twice got\n%s", again.Text)
	}
}

func TestOddsByMail(t *testing.T) {
	c := zuluWar(t)
	const query = "ODDS Pearson AGAINST 25, 15"
	want := []string{"ODDS 11 RIFLES, 1 ARTILLERY, 1 GATLING AGAINST 25, 15", "Over 2000 trial battles", "the Zulus were driven off in 9"}
	waiting := c.inertReply(anne, query, want...)
	c.says(c.inertReply(zola, "ODDS Pearson AGAINST Godide", want...), "your move")
	c.inertReply(anne, "ODDS Pearson AGAINST Godide", "Only the Zulus know")
	c.says(c.reply(zola, query+"\nMOVE Godide 34")[anne], "!trial battles")
	if strings.Contains(strings.Join(c.journal()[1].Orders, " "), "ODDS") || waiting.Subject != "[g] Your answer" {
		t.Errorf("journal %q, subject %q", c.journal()[1].Orders, waiting.Subject)
	}
	c.inert(c.fresh("a question", query), eve, append(want, "!no key")...)
	c.inert(c.fresh("a question", "ODDS 9 rifles"), eve, "needs two forces")
}

// fresh is a new letter from someone with no seat.
func (c *clubhouse) fresh(subject, typed string) string {
	c.t.Helper()
	raw, err := message.Fresh(eve, c.Address, subject, typed, c.now)
	c.must(err)
	return string(raw)
}

func TestPracticeByMail(t *testing.T) {
	c := zuluWar(t)
	c.inert(c.fresh("PRACTICE", "PRACTICE"), eve, "not a member's")
	c.Practice = true
	c.says(c.deliver(c.fresh("", "Practise Zulu War as British"))[eve], "[practice-1] Set-up: your move", "a bot plays the Zulus")
	c.says(c.reply(eve, "PASS")[eve], "Turn 1: waiting for the Zulus")
	c.inert(c.fresh("", "PRACTICE zuluwar french"), eve, "not a game, a side")
	c.inert(c.fresh("", "CHECK\nPRACTICE"), eve, "would be accepted")
	c.inert(c.fresh("", "PRACTICE zulus\nSET BLUFF +1"), eve, "| SET BLUFF +1 This is for a game")
	c.says(c.deliver(c.fresh("", "Hello!\nPRACTICE zulus"))[eve], "You play the Zulus", "not read as a command", "| Hello!")
	c.says(c.deliver(c.fresh("PRACTICE zuluwar zulu", "PRACTICE zuluwar zulu"))[eve], "Set-up: waiting for the British")
	// A guest has the same limit as anyone, and more than a day's allowance of keyless answers.
	for range 5 {
		c.inert(c.fresh("PRACTICE zuluwar zulu", "PRACTICE zuluwar zulu"), eve, "3 practice games")
	}
	if jobs, err := c.Jobs(); len(jobs) != 3 || err != nil {
		t.Errorf("jobs %v, %v", jobs, err)
	}
}

// pondering is a game whose bot thinks until it is told to stop.
type pondering struct {
	toys.Auction
	began, stop chan struct{}
}

type ponderingGame struct {
	engine.Game
	rules pondering
}

type ponderingState struct {
	engine.State
	rules pondering
}

type ponderingView struct {
	engine.View
	rules pondering
}

func (p pondering) Open(s engine.Setup) (engine.Game, error) {
	game, err := p.Auction.Open(s)
	return ponderingGame{game, p}, err
}

func (g ponderingGame) Restore(saved []byte) (engine.State, error) {
	state, err := g.Game.Restore(saved)
	return ponderingState{state, g.rules}, err
}

func (s ponderingState) View(role engine.Role) engine.View {
	return ponderingView{s.State.View(role), s.rules}
}

func (v ponderingView) Bot(rng *rand.Rand, skill engine.Skill) []string {
	close(v.rules.began)
	<-v.rules.stop
	return v.View.Bot(rng, skill)
}

func TestAThinkingBotHoldsUpNoMail(t *testing.T) {
	c := newClub(t, 1, fstest.MapFS{"auction/report.tmpl": {}})
	slow := pondering{began: make(chan struct{}), stop: make(chan struct{})}
	c.Rules = append(c.Rules, slow)
	c.start("slow", "auction", "north=bot", "nomad=bot", "south="+eve)
	c.start("g", "zuluwar", "zulu="+zola, "british="+anne)
	done := make(chan error)
	go func() { done <- c.PlayBot(store.SeatRef{Game: "slow", Role: "north"}) }()
	<-slow.began
	c.says(c.reply(zola, "PASS")[anne], "your move")
	c.says(c.reply(eve, "BID 1")[eve], "BID 1")
	c.received(anne)
	close(slow.stop)
	c.must(<-done)
}

func TestAGuestChallengesAnAddress(t *testing.T) {
	c := zuluWar(t)
	_, domain, _ := strings.Cut(eve, "@")
	friend := "fiona@" + domain
	challenge := "CHALLENGE " + friend + " zuluwar"
	// With a real mail account, nobody can have a stranger written to.
	if sent := c.deliver(c.fresh("", challenge)); len(sent) != 1 || sent[eve].To != eve {
		t.Errorf("letters went to %v", slices.Collect(maps.Keys(sent)))
	}
	c.Practice = true
	c.inert(c.fresh("", "CHALLENGE fiona@elsewhere.test zuluwar"), eve, "not at this post office")
	sent := c.deliver(c.fresh("", challenge))
	c.says(sent[eve], "Fiona")
	c.says(sent[friend], "a challenge from")
	c.says(c.reply(friend, "yes")[eve], "[zuluwar-1]")
	c.Admission = policy.Closed
	c.inert(c.fresh("", "CHALLENGE gina@"+domain+" zuluwar"), eve, "not a member's address")
}
