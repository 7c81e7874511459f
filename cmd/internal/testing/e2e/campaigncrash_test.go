//go:build linux

package e2e

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/induna/induna/mailer/message"
)

// slowEngine adds each seat's orders to its world, and reports all of that. It takes long enough to be killed at it.
const slowEngine = `title = "Tally"
run = [["sh", "-c", '''
echo "turn $INDUNA_TURN" >> world
touch "$0/started"
sleep 0.1
for seat in $INDUNA_SEATS; do cat "orders.$seat" >> world; done
for seat in $INDUNA_SEATS; do { echo "BEGIN $seat"; cat world; echo END; } > "report.$seat"; done
touch "$0/ended"
''', "{folder}"]]
orders = "orders.{seat}"
reports = ["report.{seat}"]
`

// campaignCrashTest is a campaign whose daemon is killed in every turn.
type campaignCrashTest struct {
	*host
	rng     *rand.Rand
	folder  string
	seats   []string
	players map[string]member

	// world is what the program's must be by now.
	world string
}

func TestCrashesInACampaign(t *testing.T) {
	t.Parallel()
	seats := 4
	turns := 4
	if *full {
		seats = 20
		turns = 50
	}
	account := mailSystem(t)
	s := &campaignCrashTest{host: newHost(t, account(moderator), ""), rng: rand.New(rand.NewPCG(*seed, 1)), players: map[string]member{}}
	s.folder = t.TempDir()
	engineFile := filepath.Join(s.folder, "engine.toml")
	must(t, os.WriteFile(engineFile, []byte(slowEngine), 0o600))
	args := []string{"game", "new", "c", "--rules", "campaign", "--engine", engineFile, "--world", t.TempDir()}
	for n := range seats {
		seat := fmt.Sprint("p", n)
		s.seats = append(s.seats, seat)
		s.players[seat] = member{openMailbox(t, account(seat+"@club.test")), s.host}
		args = append(args, seat+"="+seat+"@club.test")
	}
	s.run(args...)
	s.start()
	for turn := 1; turn <= turns; turn++ {
		s.playTurn(turn)
	}

	s.await("the outbox to empty", func() bool { return len(s.outbox().Letters) == 0 })
	for seat, player := range s.players {
		if reports := player.find(func(l letter) bool { return strings.Contains(l.text, "Attached: report.") }); len(reports) != turns {
			t.Errorf("%s has %d reports of %d turns", seat, len(reports), turns)
		}
	}
	s.run("check")
	s.signal(syscall.SIGTERM)
	if left, _ := filepath.Glob(filepath.Join(s.data, "running", "*")); left != nil {
		t.Errorf("copies of the world were left: %v", left)
	}
	t.Logf("%d seats, %d turns and %d kills", seats, turns, len(s.runs)-1)
}

// playTurn kills the daemon while orders come in, while the program runs, and while its reports are stored or sent.
func (s *campaignCrashTest) playTurn(turn int) {
	s.world += fmt.Sprintf("turn %d\n", turn)
	s.clearSigns()
	for i, seat := range s.seats {
		orders := fmt.Sprintf("%s moves in turn %d\n", seat, turn)
		s.world += orders
		player := s.players[seat]
		player.reply(player.expect(fmt.Sprintf("your orders for turn %d by", turn)), "ORDERS\n"+orders+"END ORDERS\nFINAL")
		if i == len(s.seats)/2 {
			s.killWithin(20 * time.Millisecond)
		}
	}
	for _, sign := range []string{"started", "ended"} {
		s.await("the program to have "+sign, func() bool {
			_, err := os.Stat(filepath.Join(s.folder, sign))
			return err == nil
		})
		s.killWithin(40 * time.Millisecond)
	}
	for seat, player := range s.players {
		report := player.expect(fmt.Sprintf("your orders for turn %d by", turn+1))
		files := message.Unpack(message.Arrival{Raw: report.raw}, message.DefaultLimits()).Enclosures
		if want := "BEGIN " + seat + "\n" + s.world + "END\n"; len(files) != 1 || string(files[0].Data) != want {
			s.t.Fatalf("turn %d: %s was sent\n%s\nwant\n%s", turn, seat, report.text, want)
		}
	}
}

func (s *campaignCrashTest) clearSigns() {
	for _, sign := range []string{"started", "ended"} {
		must(s.t, os.RemoveAll(filepath.Join(s.folder, sign)))
	}
}

func (s *campaignCrashTest) killWithin(most time.Duration) {
	time.Sleep(time.Duration(s.rng.Int64N(int64(most))))
	s.signal(syscall.SIGKILL)
	s.start()
}
