package authority

import (
	"errors"
	"fmt"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// HostSender is the sender of commands typed at the command line. They have the powers of the
// master named, or else the club's, so that a master's own games are still closed to them.
func HostSender(tx *clubtx.Tx, as string) (clubtx.Sender, error) {
	from := clubtx.Sender{Host: true, Confirmed: true, Proxy: as != ""}
	tx.Sender = from
	if as == "" {
		chief, err := tx.Store.Members().ByAddress(tx.Policy.Master)
		if err != nil && !errors.Is(err, store.ErrNotFound) {
			return from, fmt.Errorf("finding the club's master: %w", err)
		}
		if chief.Membership == store.Active {
			from.Member = chief
		}
		return from, nil
	}
	member, err := directory.TakeLast(tx, command.WordsOf(strings.Fields(as)...))
	if err != nil {
		return from, err
	}
	if !tx.Policy.IsMaster(member) {
		return from, fmt.Errorf("%s is neither the club's master nor an assistant", member.PublicName())
	}
	from.Member = member
	return from, nil
}

// JournalHost records in a game that a command was given at the command line, if it was.
func JournalHost(tx *clubtx.Tx, g *gametx.Game, verb string) error {
	if !tx.Sender.Host || g.Status.Over() {
		return nil
	}
	if tx.Sender.Proxy {
		g.Proxies = append(g.Proxies, store.Proxy{Entry: g.Ledger.Entries, Member: tx.Sender.ID})
	}
	return g.Apply(engine.Act{Kind: engine.ActHost, At: tx.At(), Lines: []string{verb}})
}

// AnnounceHostsAct tells each game that a member plays in of what the host is doing to them, which may cost them the seat.
// It does nothing for a master's letter.
func AnnounceHostsAct(tx *clubtx.Tx, verb string, id store.MemberID) error {
	if !tx.Sender.Host {
		return nil
	}
	held, err := tx.SeatsOf(id)
	if err != nil {
		return err
	}
	for _, seat := range held {
		g := seat.Game
		if g.Hold != nil || g.Ledger.Out(seat.Role) {
			continue
		}
		note := Signed(tx, g, templates.Note{Kind: templates.NoteHostActed, Name: verb})
		if !g.Masked() {
			note.Role = seat.Role
		}
		tx.Announce(&g.Game, note)
		if err := JournalHost(tx, g, verb); err != nil {
			return err
		}
	}
	return nil
}

// TellProxy tells a master of the commands that the host has just given in their name.
func TellProxy(tx *clubtx.Tx, commands []command.Command) {
	var lines []string
	for _, c := range commands {
		if !c.IsQuestion() {
			lines = append(lines, c.Lines()...)
		}
	}
	if tx.Sender.Proxy && lines != nil {
		tx.Tell(templates.Note{Kind: templates.NoteProxy, Lines: lines}, tx.Sender.ID)
	}
}

// ResumedByHost announces and records that the host has let a held game go on.
func ResumedByHost(tx *clubtx.Tx, g *gametx.Game) error {
	tx.Sender = clubtx.Sender{Host: true}
	return Announce(tx, g, "RESUME", templates.Note{Kind: templates.NoteUnhalted})
}
