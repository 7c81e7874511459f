package moderator_test

import (
	"cmp"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// crowdNames are names that no two members could be confused by.
func crowdNames(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprintf("Envoy%c%c", 'a'+i/26, 'a'+i%26))
	}
	return names
}

func addressOf(name string) string { return strings.ToLower(name) + "@club.test" }

func (c *clubhouse) tournament(name string) templates.Tournament {
	c.t.Helper()
	tables, err := c.Tables()
	c.must(err)
	return tables.Tournaments[slices.IndexFunc(tables.Tournaments, func(t templates.Tournament) bool { return t.Name == name })]
}

func (c *clubhouse) running() (games []admin.Summary) {
	all, err := c.List()
	c.must(err)
	return slices.DeleteFunc(all, func(g admin.Summary) bool { return g.Over })
}

// openings has, for each power, the moves by which it takes a neutral centre in 1901 with nobody in its way.
var openings = map[engine.Role][2]string{
	"austria": {"A Bud - Ser", "PASS"}, "england": {"F Edi - Nwg", "F Nwg - Nwy"}, "france": {"A Mar - Spa\nF Bre - Mao", "F Mao - Por"},
	"germany": {"F Kie - Den", "PASS"}, "italy": {"F Nap - Ion", "F Ion - Tun"}, "russia": {"F Sev - Rum", "PASS"}, "turkey": {"A Con - Bul", "PASS"},
}

// circuit plays a tournament's games of one year by letter, and keeps its own count of the centres.
type circuit struct {
	*clubhouse
	lots *rand.Rand
	// centres has each game's, and starters who began in each of its seats.
	centres  map[string]map[engine.Role]int
	starters map[string]map[engine.Role]string
}

// begin decides by lot which powers will try for a centre, and has each who is not silent send the whole year's orders.
func (s *circuit) begin(g admin.Summary, silent string) {
	s.centres[g.Name] = map[engine.Role]int{}
	s.starters[g.Name] = map[engine.Role]string{}
	for _, p := range g.Players {
		s.starters[g.Name][p.Role] = p.Name
		s.centres[g.Name][p.Role] = cmp.Or(map[engine.Role]int{"russia": 4}[p.Role], 3)
		orders := "PASS"
		if p.Address == silent {
			continue
		}
		if s.lots.IntN(2) == 0 {
			s.centres[g.Name][p.Role] += cmp.Or(map[engine.Role]int{"france": 2}[p.Role], 1)
			orders = openings[p.Role][0] + "\nPASS\nPHASE Fall 1901\n" + strings.Replace(openings[p.Role][1], "PASS", "", 1)
		}
		s.order(p.Address, g.Name, orders)
	}
}

func (s *circuit) finish() {
	for games := s.running(); len(games) > 0; games = s.running() {
		for _, g := range games {
			for _, role := range g.WaitingFor {
				from := s.holder(g.Name, role)
				if answer := s.order(from, g.Name, "PASS")[from]; answer.To == "" || strings.Contains(answer.Subject, "Not done") {
					s.t.Fatalf("%s cannot pass in %s:\n%s", from, g.Name, answer.Text)
				}
			}
		}
	}
}

// recount adds up each player's best two rounds by sum of squares, without the club's own scoring.
func (s *circuit) recount(uncounted map[string]string, solo string, satOut map[string]int) map[string]float64 {
	rounds := map[string][]float64{}
	for game, centres := range s.centres {
		total := 0
		for _, c := range centres {
			total += c * c
		}
		for role, name := range s.starters[game] {
			score := 100 * float64(centres[role]*centres[role]) / float64(total)
			if game == solo {
				score = map[engine.Role]float64{"italy": 100}[role]
			}
			if uncounted[game] == name {
				score = 0
			}
			rounds[name] = append(rounds[name], score)
		}
	}
	totals := map[string]float64{}
	for name, scores := range rounds {
		mean := 0.0
		for _, score := range scores {
			mean += score / float64(len(scores))
		}
		scores = append(scores, slices.Repeat([]float64{mean}, satOut[name])...)
		slices.Sort(scores)
		for _, score := range scores[max(0, len(scores)-2):] {
			totals[name] += score
		}
	}
	return totals
}

func TestThirtyPlayADiplomacyTournament(t *testing.T) {
	t.Parallel()
	names := crowdNames(31)
	c := society(t, append(slices.Clone(names), "Anne", "Bob")...)
	s := &circuit{c, rand.New(rand.NewPCG(1, 2)), map[string]map[engine.Role]int{}, map[string]map[engine.Role]string{}}
	c.does(master, "TOURNAMENT cup SWISS diplomacy UNTIL 1901 LATE REPLACE BEST 2 RATED BY SCORE", "with 7 at a board, over 3 rounds", "sum of squares")
	c.collectAll()
	for _, name := range names[:30] {
		c.does(addressOf(name), "ENTER cup")
	}
	c.does(anne, "STANDBY cup", "You stand by for cup")
	c.does(master, "START cup")
	uncounted := map[string]string{}
	satOut := map[string]int{}
	for round := 1; round <= 3; round++ {
		for to, letters := range c.wait(0) {
			if strings.Contains(letters[0].Subject, "no game in round") {
				satOut[c.member(to).Name]++
			}
		}
		games := c.running()
		if len(games) != 4 {
			t.Fatalf("round %d has %d games", round, len(games))
		}
		dropout := admin.Player{}
		if round == 1 {
			dropout = games[0].Players[2]
			uncounted[games[0].Name] = dropout.Name
		}
		for _, g := range games {
			s.begin(g, dropout.Address)
		}
		switch round {
		case 1:
			// The seat of a silent player goes to the standby, and to nobody else meanwhile.
			c.does(addressOf(names[30]), "ENTER cup", "You have entered")
			for _, g := range games[1:] {
				c.does(master, "DEADLINE "+g.Name+" 20 days")
			}
			c.says(c.wait(4*day+time.Hour).last(anne), "a seat for a standby")
			c.cannot(bob, "JOIN 1", "standbys have the first chance")
			c.does(anne, "ACCEPT 1", "you now play France")
		case 2:
			c.does(games[1].Players[0].Address, "WITHDRAW cup", "any game that you are in goes on")
			c.does(master, "CORRECT cup-r1-2 RESULT italy", "corrected the result to a win for Italy")
		}
		s.finish()
	}
	last := c.wait(0).last(master)
	cup := c.tournament("cup")
	totals := s.recount(uncounted, "cup-r1-2", satOut)
	for i, e := range cup.Table {
		if math.Abs(e.Points-totals[e.Name]) > 1e-9 || i > 0 && !e.Withdrawn && e.Points > cup.Table[i-1].Points+1e-9 {
			t.Errorf("place %d is %s, with %v; the recount gives %v", i+1, e.Name, e.Points, totals[e.Name])
		}
	}
	if len(cup.Table) != 31 || !cup.Table[29].Withdrawn || cup.Table[28].Withdrawn || len(satOut) != 2+2+1 {
		t.Errorf("the table is %+v, and %v sat out", cup.Table, satOut)
	}
	c.says(last, "cup is won by "+s.starters["cup-r1-2"]["italy"], "The best game for each side", "Italy: "+cup.Table[0].Name+", with 100 in cup-r1-2")
	c.sound()
	c.keepPages("many")
}

// keepPages writes the site's pages on competitions to the folder that -pages names, so that they can be looked at.
func (c *clubhouse) keepPages(name string) {
	if *pagesFolder == "" {
		return
	}
	for path, page := range c.site() {
		file := filepath.Join(*pagesFolder, name, path)
		c.must(os.MkdirAll(filepath.Dir(file), 0o755))
		c.must(os.WriteFile(file, []byte(page), 0o600))
	}
}

var pagesFolder = flag.String("pages", "", "write the sites of the tournaments' tests to this folder")

func TestThirteenPlayADoubleKnockout(t *testing.T) {
	t.Parallel()
	names := crowdNames(13)
	c := entered(t, "DOUBLE-KNOCKOUT", append(names[:12], "Anne")...)
	c.does(master, "START cup")
	c.wait(0)
	lots := rand.New(rand.NewPCG(3, 4))
	losses := map[string]int{}
	wentOut := map[string]int{}
	for round := 1; len(c.running()) > 0; round++ {
		c.round(func(game, zulu, british string) {
			loser := []string{zulu, british}[lots.IntN(2)]
			losses[loser]++
			wentOut[loser] = round
			c.says(c.order(loser, game, "RESIGN")[loser], map[int]string{1: "you are still in it", 2: "!you are still in it"}[losses[loser]])
		})
	}
	cup := c.tournament("cup")
	for i, e := range cup.Table {
		address := addressOf(e.Name)
		if (i == 0) != (losses[address] < 2) || i > 1 && wentOut[address] > wentOut[addressOf(cup.Table[i-1].Name)] {
			t.Errorf("place %d is %s, who lost %d games, the last in round %d", i+1, e.Name, losses[address], wentOut[address])
		}
	}
	c.does(anne, "TOURNAMENTS cup", "It was won by "+cup.Table[0].Name, "Losers: ", "Final: ")
	c.sound()
	c.keepPages("double")
}

var teamNames = []string{"Lions", "Tigers", "Old Bears", "Wolves"}

const teamTitles = " TITLES zuluwar, Midway, Afrika Korps, Waterloo, Anzio, D-Day"

// teamsEntered has sixteen members, in teams of four in the order of their names.
func teamsEntered(t *testing.T, format string, teams int) (*clubhouse, map[string]string) {
	names := crowdNames(4 * teams)
	c := society(t, append(slices.Clone(names), "Anne")...)
	c.does(master, "TOURNAMENT cup "+format+teamTitles, "Teams of four")
	c.collectAll()
	teamOf := map[string]string{}
	for i, name := range names {
		teamOf[addressOf(name)] = teamNames[i/4]
		c.does(addressOf(name), "ENTER cup TEAM "+teamNames[i/4])
	}
	return c, teamOf
}

func TestFourTeamsPlayALeague(t *testing.T) {
	t.Parallel()
	c, teamOf := teamsEntered(t, "LEAGUE", 4)
	c.cannot(anne, "ENTER cup TEAM lions", "has its 4 players")
	c.cannot(anne, "ENTER cup", "is for teams")
	c.does(anne, "ENTER cup TEAM Strays")
	c.does(master, "START cup")
	sent := c.wait(0)
	c.says(sent.last(anne), "did not have its 4 players")
	c.says(sent.last("envoyab@club.test"), "VETO cup Zulu War")
	c.cannot("envoyab@club.test", "VETO cup Tobruk", "one of its titles")
	lots := rand.New(rand.NewPCG(5, 6))
	matchPoints := map[string]float64{}
	gamePoints := map[string]float64{}
	for range 3 {
		// The Wolves never send a veto, so their match waits until its time is up.
		for i, title := range []string{"Zulu War", "afrika korps", "D-Day"} {
			c.does(addressOf(crowdNames(16)[4*i+1]), "VETO cup "+title)
		}
		c.wait(0)
		if games := len(c.running()); games != 4 {
			t.Fatalf("%d games have begun", games)
		}
		c.wait(3 * day)
		won := map[[2]string]float64{}
		for _, g := range c.running() {
			loser := lots.IntN(2)
			teams := [2]string{teamOf[g.Players[1-loser].Address], teamOf[g.Players[loser].Address]}
			if g.Rules == "zuluwar" && slices.Contains(teams[:], "Lions") || g.Title == "D-Day" && slices.Contains(teams[:], "Old Bears") {
				t.Errorf("%v play %s, which was struck out", teams, g.Name)
			}
			c.order(g.Players[loser].Address, g.Name, "RESIGN")
			won[teams]++
		}
		for teams, games := range won {
			gamePoints[teams[0]] += games
			matchPoints[teams[0]] += map[float64]float64{2: 0.5, 3: 1, 4: 1}[games]
		}
		c.wait(0)
	}
	cup := c.tournament("cup")
	for i, e := range cup.Table {
		above := cup.Table[max(0, i-1)]
		if e.Points != matchPoints[e.Name] || e.GamePoints != gamePoints[e.Name] || 100*e.Points+e.GamePoints > 100*above.Points+above.GamePoints {
			t.Errorf("place %d is %+v; the recount gives %v and %v", i+1, e, matchPoints, gamePoints)
		}
	}
	if cup.Stage != "finished" || len(cup.Table) != 4 {
		t.Errorf("the league is %s, with %d teams", cup.Stage, len(cup.Table))
	}
	c.sound()
	c.keepPages("league")
}

func TestATiedMatchInAKnockoutGoesByItsHighestGame(t *testing.T) {
	c, _ := teamsEntered(t, "KNOCKOUT", 2)
	c.does(master, "START cup")
	c.wait(0)
	c.does("envoyad@club.test", "WITHDRAW cup")
	c.wait(3 * day)
	for game, loser := range map[string]string{"a": "envoyaa", "b": "envoyaf", "c": "envoyag"} {
		c.order(loser+"@club.test", "cup-r1-1"+game, "RESIGN")
	}
	c.says(c.wait(0).last(master), "Lions v. Tigers: 2-2; Tigers goes on by the highest game", "cup is won by Tigers")
}

func TestATableTitleForThreeWithDoublePlay(t *testing.T) {
	c := society(t, "Anne", "Bob", "Carol", "Dave", "Eve")
	c.does(master, "TOURNAMENT cup SWISS TITLE Kingmaker PLAYERS 3 ROUNDS 1 DOUBLE PLAY", "draw size")
	for _, member := range []string{anne, bob, carol, dave, eve} {
		c.does(member, "ENTER cup")
	}
	c.does(eve, "ENTER cup TWICE")
	c.does(master, "START cup")
	if letters := c.wait(0)[eve]; len(letters) != 2 {
		t.Fatalf("Eve has %d first reports", len(letters))
	}
	c.does(master, "ADJUDICATE cup-r1-1 DRAW")
	c.does(master, "ADJUDICATE cup-r1-2 Eve")
	c.says(c.wait(0).last(anne), "cup is won by Eve", "1 Eve 100.00", "33.33")
}

func TestAnAnonymousRoundNamesNobody(t *testing.T) {
	c := entered(t, "KNOCKOUT", envoys...)
	c.does(master, "TOURNAMENT gun SWISS diplomacy GUNBOAT NO PRESS")
	for _, member := range diplomats {
		c.does(member, "ENTER gun")
	}
	c.does(master, "START gun")
	c.wait(0)
	c.does(anne, "TOURNAMENTS gun", "gun-r1-1: anonymous", "! as france")
	if page := c.site()["/tournaments/gun.html"]; strings.Contains(page, "France") || strings.Contains(page, "<small>") {
		t.Errorf("the page shows who plays what:\n%s", page)
	}
}

func TestTournamentsThatCannotBe(t *testing.T) {
	c := society(t, "Anne")
	for typed, want := range map[string]string{
		"KNOCKOUT diplomacy":                      "must be a SWISS",
		"SWISS diplomacy PLAYERS 5":               "is for 7 players",
		"SWISS diplomacy SCORING best":            "After SCORING, write",
		"SWISS diplomacy BEST 4":                  "only 3 rounds",
		"SWISS diplomacy ROUNDS 1 TOP BOARD":      "at least 2 ROUNDS",
		"SWISS table PLAYERS 4 SCORING tribute":   "counts centres",
		"SWISS BEST 2":                            "three or more",
		"KNOCKOUT DOUBLE FOR THE LAST 12":         "last 2, 4, 8, 16",
		"LEAGUE TITLES Midway, Anzio":             "6 to 24 games",
		"LEAGUE" + teamTitles + ", midway":        "twice",
		"LEAGUE" + teamTitles + ", diplomacy":     "games for two",
		"LEAGUE diplomacy" + teamTitles:           "name no other game",
		"SWISS table PLAYERS 4 TEAMS 2 UNTIL 190": "does not take TEAMS",
	} {
		c.cannot(master, "TOURNAMENT x "+typed, want)
		c.does(master, "PROFILE")
	}
	c.does(master, "TOURNAMENT x SWISS diplomacy")
	c.cannot(anne, "ENTER x TWICE", "Nobody plays twice")
	c.does(anne, "ENTER x")
	c.cannot(master, "START x", "1 entrant, and a board needs 7")
}

func TestARoundStartsWithoutWaitingForTheNextPoll(t *testing.T) {
	c := entered(t, "KNOCKOUT", "Anne", "Bob", "Carol", "Dave")
	read := c.now
	c.now = c.now.Add(time.Second)
	c.does(master, "START cup")
	c.must(c.Drained(read))
	c.collect()
	_, err := c.Command(admin.MasterCommand{Lines: []string{"ADJUDICATE cup-r1-1 zulu", "ADJUDICATE cup-r1-2 zulu"}})
	c.must(err)
	if games := c.running(); len(games) != 1 || games[0].Name != "cup-r2-1" {
		t.Errorf("the games in play are %+v", games)
	}
}

// testdata/midplay/tournaments.db.gz was made by format 1's program. Five players are in the second round of a Swiss
// and of a round-robin, and at a replay in a knockout. Bob has won or lost a game on the ladder.
func TestTournamentsOfFormatOneFinish(t *testing.T) {
	c, _ := openFixture(t, filepath.Join("testdata", "midplay"), "tournaments.db.gz")
	c.Master = master
	c.now = time.Date(2027, 1, 1, 9, 0, 0, 0, time.UTC)
	c.collectAll()
	c.afresh(master, "", "PROFILE")
	c.reply(master, "CONFIRM")
	for games := c.running(); len(games) > 0; games = c.running() {
		for _, g := range games {
			c.does(master, "ADJUDICATE "+g.Name+" "+min(g.Players[0].Name, g.Players[1].Name))
		}
		c.wait(0)
	}
	for name, rounds := range map[string]int{"swiss": 3, "robin": 5, "cup": 3} {
		if event := c.tournament(name); event.Stage != "finished" || event.Unwon || len(event.Rounds) != rounds {
			t.Errorf("%s is %+v", name, event)
		}
	}
	c.does(master, "TOURNAMENTS cup", "won by Anne", "after a draw in cup-r1-2")
	c.does(master, "CORRECT ladder-1 VOID", "The ladder has no record")
	c.sound()
}
