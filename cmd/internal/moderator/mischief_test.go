package moderator_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

var mischiefSeeds = flag.Uint64("mischief", 3, "how many clubs the random commands are tried on")

var (
	memberMischief = strings.Split("POST %r %t|POST %r %t|POST SPLIT %t|POST BID 5 FOR zulu|POST auction PLAYERS 3 %t|CHALLENGE %m %r %t|JOIN %o|JOIN %o|JOIN %o|JOIN %o|"+
		"JOIN %o BID 5 FOR zulu|DECLINE %o|WITHDRAW %o|WITHDRAW %c|PRACTICE|WATCH %g|UNWATCH %g|VACATION 6 days|VACATION END|EXTEND %g 2 days|PAUSE %g 5 days|"+
		"RESUME %g|AGREE %g|AGREE %g|REFUSE %g|LADDER JOIN %r|LADDER JOIN|LADDER CHALLENGE %m|LADDER CHALLENGE %m|LADDER LEAVE|ENTER %c|ENTER %c|NEW KEYS|STOP|"+
		"REGISTER|REGISTER|REGISTER|FORGET ME|STANDINGS|TOURNAMENTS|WANTED|GAMES|PROFILE %m|APPEAL %g: help", "|")
	masterMischief = strings.Split("PAUSE %g 9 days|RESUME %g|DEADLINE %g 1 day|REPLACE %g %m|REPLACE %g %m %m|REPLACE %g %m BOT|ADJUDICATE %g DRAW|END %g|TAKEBACK %g|"+
		"TAKEBACK %g|BAN %m|UNBAN %m|UNBAN %m|TOURNAMENT %c SWISS %r|TOURNAMENT %c KNOCKOUT|TOURNAMENT %c ROUND-ROBIN %r|START %c|CANCEL %c", "|")
	placeholder = regexp.MustCompile(`%.`)
)

// mischief sends whatever it likes, whether or not that makes sense.
type mischief struct {
	*clubhouse
	rng   *rand.Rand
	names []string
}

func (m mischief) pick(choices ...string) string { return choices[m.rng.IntN(len(choices))] }

func (m mischief) running() (games []admin.Summary) {
	all, err := m.List()
	m.must(err)
	for _, g := range all {
		if !g.Over {
			games = append(games, g)
		}
	}
	return games
}

func (m mischief) fill(blank string) string {
	choices := map[string][]string{
		"%r": {"zuluwar", "auction"}, "%t": {"LATE BOT", "LATE REPLACE", "LATE FORFEIT", "GRACE NONE"}, "%m": m.names, "%c": {"cup", "vase", "plate"}, "%g": {"none"}, "%o": {"1"},
	}
	for _, g := range m.running() {
		choices["%g"] = append(choices["%g"], g.Name)
	}
	m.must(m.Store.View(func(tx *store.Tx) error {
		offers, err := tx.Offers().All()
		for _, o := range offers {
			choices["%o"] = append(choices["%o"], fmt.Sprint(o.Number))
		}
		return err
	}))
	return m.pick(choices[blank]...)
}

func (m mischief) command(from string, commands []string) {
	typed := placeholder.ReplaceAllStringFunc(m.pick(commands...), m.fill)
	if strings.Contains(m.ask(from, typed)[from].Text, "Reply CONFIRM") {
		m.reply(from, "CONFIRM")
	}
}

func (m mischief) move() {
	for _, g := range m.running() {
		if len(g.WaitingFor) == 0 {
			continue
		}
		role := g.WaitingFor[0]
		from := m.holder(g.Name, role)
		if letter := m.about[from+" "+g.Name]; m.rng.IntN(3) == 0 && letter.To != "" {
			advice, err := m.Advise(moderator.AdviceRequest{store.SeatRef{Game: g.Name, Role: role}, engine.Plain})
			m.must(err)
			orders := strings.Join(advice.Orders, "\n")
			m.deliver(m.answer(letter, from, m.pick(orders, orders, orders, orders, "DRAW", "RESIGN")))
		}
	}
}

func (m mischief) state() string {
	tables, errTables := m.Tables()
	editions, err := m.GameVersions()
	m.must(err)
	m.must(errTables)
	return fmt.Sprint(tables.Ladders, tables.Tournaments, editions)
}

// Whatever is sent, nothing fails, a restore comes out the same, and a club that is then left alone runs down.
func TestRandomCommands(t *testing.T) {
	for seed := range *mischiefSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			m := mischief{toyClub(t, "auction"), rand.New(rand.NewPCG(seed, 9)), strings.Fields("Bob Carol Dave Frank Grace Hugh")}
			m.KeylessPerAddress = 1000
			m.KeylessInAll = 1000
			m.Poll = day
			m.admit(m.names...)
			b := m.backup()
			for range 400 {
				switch n := m.rng.IntN(20); {
				case n < 13:
					m.command(strings.ToLower(m.pick(m.names...))+"@club.test", memberMischief)
				case n < 17:
					m.command(master, masterMischief)
				case n < 19:
					m.move()
				default:
					m.wait(time.Duration(m.rng.IntN(100)) * time.Hour)
				}
			}
			m.wait(0)
			again, report, _ := m.restore(b, m.logbook(), m.filed)
			if restored := (mischief{clubhouse: again}); restored.state() != m.state() || report.Held != nil {
				t.Errorf("a restore gave %+v and\n%s\nand not\n%s", report, restored.state(), m.state())
			}
			for _, m := range []mischief{m, {clubhouse: again}} {
				m.wait(400 * day)
				m.sound()
				m.does(master, "WANTED\nTOURNAMENTS\nLADDER", "Nobody is looking", "No tournament is open", "!playing", "!in a challenge")
				if left := m.running(); left != nil {
					t.Errorf("these have stalled: %+v", left)
				}
			}
		})
	}
}
