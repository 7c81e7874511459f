package ladder

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Each change to a ladder's order is kept, so that the order can be worked out again when a result is corrected.

// move changes a ladder's order, and keeps the change. The caller stores the ladder.
func move(tx *clubtx.Tx, l *store.Ladder, m store.LadderMove) error {
	// A ladder from format 1 has rungs that no move explains.
	if l.Moves == 0 && len(l.Rungs) > 0 {
		l.Moves++
		if err := tx.Store.Ladders().PutMove(l.Rules, store.LadderMove{Number: l.Moves, Order: orderOf(*l)}); err != nil {
			return fmt.Errorf("keeping the order of a ladder: %w", err)
		}
	}
	l.Moves++
	m.Number = l.Moves
	arrange(l, after(orderOf(*l), m))
	if err := tx.Store.Ladders().PutMove(l.Rules, m); err != nil {
		return fmt.Errorf("keeping a move on a ladder: %w", err)
	}
	return nil
}

func orderOf(l store.Ladder) (order []store.MemberID) {
	for _, r := range l.Rungs {
		order = append(order, r.Member)
	}
	return order
}

// after returns an order as a move leaves it.
func after(order []store.MemberID, m store.LadderMove) []store.MemberID {
	from := slices.Index(order, m.Challenger)
	to := slices.Index(order, m.Defender)
	switch {
	case m.Order != nil:
		return slices.Clone(m.Order)
	case m.Joined != 0:
		return append(order, m.Joined)
	case m.Left != 0:
		return slices.DeleteFunc(order, func(id store.MemberID) bool { return id == m.Left })
	case m.Won && to >= 0 && to < from:
		return slices.Insert(slices.Delete(order, from, from+1), to, m.Challenger)
	}
	return order
}

// arrange gives a ladder a rung for each of some members, in order. Those who had one keep its record.
func arrange(l *store.Ladder, order []store.MemberID) {
	held := map[store.MemberID]store.Rung{}
	for _, r := range l.Rungs {
		held[r.Member] = r
	}
	l.Rungs = make([]store.Rung, len(order))
	for i, id := range order {
		l.Rungs[i] = cmp.Or(held[id], store.Rung{Member: id})
	}
}

// Rescore works out a ladder's order again, now that one of its games has another result.
func Rescore(tx *clubtx.Tx, g *store.Game) error {
	l, err := load(tx, g.Pool())
	if err != nil {
		return err
	}
	moves, err := tx.Store.Ladders().Moves(l.Rules)
	if err != nil {
		return fmt.Errorf("reading the moves on a ladder: %w", err)
	}
	i := slices.IndexFunc(moves, func(m store.LadderMove) bool { return m.Game == g.Name })
	if i < 0 {
		tx.Answer(templates.Note{Kind: templates.NoteLadderUnknown, Game: g.Name})
		return nil
	}
	moves[i].Won = games.Winner(g) == moves[i].Challenger
	if err := tx.Store.Ladders().PutMove(l.Rules, moves[i]); err != nil {
		return fmt.Errorf("correcting a move on a ladder: %w", err)
	}
	var order []store.MemberID
	for _, m := range moves {
		order = after(order, m)
	}
	before := orderOf(l)
	arrange(&l, order)
	return announceOrder(tx, l, before, templates.Note{Name: g.Name})
}

// SetOrder puts some members at the top of a ladder, in order, as a master asks. The rest follow as they were.
func SetOrder(tx *clubtx.Tx, pool string, top []store.MemberID, master string) error {
	l, err := load(tx, pool)
	if err != nil {
		return err
	}
	title := tx.Catalog.Title(pool)
	if rungOf(l, tx.Sender.ID) >= 0 {
		return command.Wrong("You are on the %s ladder, so an assistant must set its order. The club's master can APPOINT one.", title)
	}
	for i, id := range top {
		if rungOf(l, id) < 0 {
			return command.Wrong("%s is not on the %s ladder.", tx.NameOf(id), title)
		}
		if slices.Contains(top[:i], id) {
			return command.Wrong("%s is named twice.", tx.NameOf(id))
		}
	}
	before := orderOf(l)
	order := slices.Concat(top, slices.DeleteFunc(orderOf(l), func(id store.MemberID) bool { return slices.Contains(top, id) }))
	if slices.Equal(order, before) {
		return command.Wrong("That is the order of the %s ladder already.", title)
	}
	if err := move(tx, &l, store.LadderMove{Order: order}); err != nil {
		return err
	}
	return announceOrder(tx, l, before, templates.Note{Who: master})
}

// announceOrder stores a ladder, and shows its top to the master and to those whose rungs have changed.
func announceOrder(tx *clubtx.Tx, l store.Ladder, before []store.MemberID, note templates.Note) error {
	var moved []store.MemberID
	for i, id := range orderOf(l) {
		if before[i] != id {
			moved = append(moved, id)
		}
	}
	note.Kind = templates.NoteLadderCorrected
	note.Ladders = []templates.Ladder{Shown(tx, l, store.Window{Take: paging.Lines})}
	if moved != nil {
		tx.Answer(note)
	}
	if err := tx.Circulate(store.Reply, note, tx.Others(moved)); err != nil {
		return err
	}
	return tx.Store.Ladders().Put(l)
}
