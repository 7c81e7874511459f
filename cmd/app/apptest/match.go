package apptest

import (
	"context"
	"fmt"
	"log/slog"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/app"
	"github.com/induna/induna/cmd/internal/archive/reportcheck"
	"github.com/induna/induna/cmd/internal/cli/localclub"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const gameName = "test"

// Match is one game that a test plays by letters. Its dice differ from run to run.
// Each role reads its letters in order, so a test must take every one that is sent.
// Any failure to send or receive ends the test.
type Match struct {
	t       *testing.T
	ctx     context.Context
	club    *localclub.Club
	players map[engine.Role]*localclub.Player
	// received holds every letter that each role has taken.
	received map[engine.Role][]message.Contents
}

// Start begins a game on its sample scenario, in a club of its own that lasts until the test ends.
// Each role has a first report to Receive. The roles need be given only if the players name their own.
func Start(t *testing.T, game app.Game, roles ...engine.Role) *Match {
	t.Helper()
	about := game.Rules.About()
	if len(roles) == 0 {
		roles = about.SampleRoles()
	}
	m := &Match{t: t, players: map[engine.Role]*localclub.Player{}, received: map[engine.Role][]message.Contents{}}
	m.openClub(game)
	_, players, err := m.club.Start(m.ctx, gameName, about, roles)
	m.must("starting the game", err)
	for _, p := range players {
		m.players[p.Role] = p
	}
	return m
}

func (m *Match) openClub(game app.Game) {
	m.t.Helper()
	settings, err := config.Load(m.t.TempDir(), "")
	m.must("loading the settings", err)
	settings.PostOffice = config.Ports{} // Any free ports will do.
	log := slog.NewTextHandler(m.t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})
	open := make(chan struct{})
	closed := make(chan error, 1)
	go func() {
		closed <- localclub.Run(m.t.Context(), withGame(settings, game), log, func(ctx context.Context, club *localclub.Club) error {
			m.ctx = ctx
			m.club = club
			close(open)
			<-ctx.Done()
			return nil
		})
	}()
	select {
	case <-open:
		m.t.Cleanup(func() { m.must("closing the club", <-closed) })
	case err := <-closed:
		m.t.Fatalf("opening the club: %v", err)
	}
}

func (m *Match) must(doing string, err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatalf("%s: %v", doing, err)
	}
}

func (m *Match) player(role engine.Role) *localclub.Player {
	m.t.Helper()
	p := m.players[role]
	if p == nil {
		m.t.Fatalf("the game has no role %q", role)
	}
	return p
}

// Receive waits for a role's next letter.
func (m *Match) Receive(role engine.Role) Letter {
	m.t.Helper()
	p := m.player(role)
	m.must("receiving", p.Receive(m.ctx))
	arrival := message.Arrival{Raw: p.Newest}
	contents := message.Unpack(arrival, message.DefaultLimits())
	m.must("unpacking a letter", contents.Fault)
	m.received[role] = append(m.received[role], contents)
	letter := Letter{
		Subject: message.Read(arrival, message.DefaultLimits()).Subject,
		Text:    contents.Text,
		HTML:    contents.HTML,
		Files:   map[string][]byte{},
		t:       m.t,
	}
	for _, file := range contents.Enclosures {
		letter.Files[file.Name] = file.Data
	}
	return letter
}

// Reply answers the last letter that a role received, and waits for its next, which is the moderator's answer.
// If the reply makes a step, every other role then has a report to Receive.
func (m *Match) Reply(role engine.Role, typed string) Letter {
	m.t.Helper()
	p := m.player(role)
	if p.Newest == nil {
		m.t.Fatalf("%s has no letter to reply to; call Receive first", role)
	}
	_, err := p.Reply(m.ctx, typed)
	m.must("replying", err)
	return m.Receive(role)
}

// Status returns where the game stands, as the host sees it. In a sealed game that includes who is ready.
func (m *Match) Status() engine.Status {
	m.t.Helper()
	game, err := control.Show(m.club.Endpoint, store.SeatRef{Game: gameName})
	m.must("reading the game", err)
	return game.Status
}

// Verify checks the reports that a role has received, as "induna verify" would, and returns how many dice they prove.
func (m *Match) Verify(role engine.Role) (dice int) {
	m.t.Helper()
	var reports []reportcheck.Report
	for i, letter := range m.received[role] {
		more, err := reportcheck.Reports(fmt.Sprint("letter ", i+1), letter)
		m.must("reading the reports", err)
		reports = append(reports, more...)
	}
	if reports == nil {
		m.t.Fatalf("%s has received no report", role)
	}
	found, err := reportcheck.Compare(reports, nil)
	m.must("verifying the reports", err)
	return found.Dice
}

// Letter is one that a role has received.
type Letter struct {
	Subject, Text, HTML string
	// Files are its pictures and attachments, by name.
	Files map[string][]byte

	t *testing.T
}

// Says fails the test unless the subject or the plain text has each phrase. Line breaks count as spaces.
func (l Letter) Says(phrases ...string) Letter {
	l.t.Helper()
	for _, phrase := range phrases {
		if !l.has(phrase) {
			l.t.Errorf("the letter does not say %q:\n%s\n\n%s", phrase, l.Subject, l.Text)
		}
	}
	return l
}

// Omits fails the test if the subject or the plain text has any of the phrases.
func (l Letter) Omits(phrases ...string) Letter {
	l.t.Helper()
	for _, phrase := range phrases {
		if l.has(phrase) {
			l.t.Errorf("the letter says %q:\n%s\n\n%s", phrase, l.Subject, l.Text)
		}
	}
	return l
}

func (l Letter) has(phrase string) bool {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	return strings.Contains(oneLine(l.Subject+" "+l.Text), oneLine(phrase))
}
