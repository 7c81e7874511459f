package health

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/store"
)

// A stall is a failure that keeps a game from going on although every loop of the daemon
// works. Nothing reports one, so stalls are found afresh in the database at each look.

var stallParts = []store.Part{store.PartBudget, store.PartDelivery, store.PartRules, store.PartHold}

const (
	// mostLettersRead bounds the cost of a long queue. Letters that are stuck are its oldest.
	mostLettersRead = 1000
	// longestDeferral is longer than a server greylists for.
	longestDeferral = time.Hour
)

// findStalls searches the database for stalls. It reads no game but those that it may name.
func (w *Watch) findStalls(tx *store.Tx) ([]store.Failure, error) {
	queue, err := tx.Outbox().Oldest(mostLettersRead)
	if err != nil {
		return nil, fmt.Errorf("reading the outbox: %w", err)
	}
	budget, err := w.spentBudget(tx, queue)
	if err != nil {
		return nil, fmt.Errorf("looking at the budget: %w", err)
	}
	delivery, err := w.unreachedPlayers(tx, queue)
	if err != nil {
		return nil, fmt.Errorf("looking for players whom mail does not reach: %w", err)
	}
	rules, err := w.missingRules(tx)
	if err != nil {
		return nil, fmt.Errorf("looking for games without rules: %w", err)
	}
	holds, err := gamesOnHold(tx)
	if err != nil {
		return nil, fmt.Errorf("looking for games on hold: %w", err)
	}
	return slices.Concat(budget, delivery, rules, holds), nil
}

// noteStalls makes the recorded stalls those that were just found.
func (w *Watch) noteStalls(found []store.Failure) {
	for _, old := range slices.Clone(w.state.Failures) {
		remains := slices.ContainsFunc(found, func(f store.Failure) bool { return f.FailureKey == old.FailureKey })
		if slices.Contains(stallParts, old.Part) && !remains {
			w.endFailure(old.FailureKey)
		}
	}
	for _, stall := range found {
		w.fail(stall)
	}
}

func gameStall(part store.Part, game string, since time.Time, reason string) store.Failure {
	key := store.FailureKey{Part: part, Kind: store.GameTimer, Name: game}
	return store.Failure{FailureKey: key, Since: since.UTC(), Reason: reason}
}

func (w *Watch) spentBudget(tx *store.Tx, queue []store.Queued) ([]store.Failure, error) {
	shortage, err := outbox.FindShortage(tx, w.Budget, queue, w.now())
	if err != nil || shortage == nil {
		return nil, err
	}
	reason := fmt.Sprintf("the day's budget of %d is spent", w.Budget.PerDay)
	if shortage.ReportsGo {
		reason = fmt.Sprintf("what is left of the day's budget of %d is kept for reports", w.Budget.PerDay)
	}
	if len(queue) > 0 {
		reason += ", and letters are waiting"
	}
	return []store.Failure{{FailureKey: store.FailureKey{Part: store.PartBudget}, Since: shortage.Since.UTC(), Reason: reason}}, nil
}

func (w *Watch) missingRules(tx *store.Tx) ([]store.Failure, error) {
	known := func(name string, version int) bool {
		rules, err := w.Rules.Find(name)
		return err == nil && version <= rules.About().Version
	}
	games, err := tx.Games().RunningWithoutRules(known, mostPerPart)
	var stalls []store.Failure
	for _, g := range games {
		reason := fmt.Sprintf("this program lacks version %d of the rules %s", g.Version, g.Rules)
		stalls = append(stalls, gameStall(store.PartRules, g.Game, w.now(), reason))
	}
	return stalls, err
}

func gamesOnHold(tx *store.Tx) ([]store.Failure, error) {
	names, err := tx.Games().OnHold(mostPerPart)
	if err != nil {
		return nil, err
	}
	var stalls []store.Failure
	for _, name := range names {
		g, err := tx.Games().Get(name)
		if err != nil {
			return nil, err
		}
		const reason = "it is on hold, because its players have seen moves that the database lacks"
		stalls = append(stalls, gameStall(store.PartHold, name, g.Hold.Since, reason))
	}
	return stalls, nil
}

// unreachedPlayers finds the running games with a player whom mail does not reach. It names no address.
func (w *Watch) unreachedPlayers(tx *store.Tx, queue []store.Queued) ([]store.Failure, error) {
	search := deliverySearch{tx: tx, seats: map[string][]store.SeatRef{}}
	marks, err := tx.FailingAddresses().All()
	if err != nil {
		return nil, err
	}
	for _, mark := range marks {
		if err := search.addSeats(mark.Address, mark.Since, "mail to one of its players is undeliverable"); err != nil {
			return nil, err
		}
	}
	for _, letter := range queue {
		switch {
		case !w.Serves(letter.To):
			err = search.addSeats(letter.To, letter.Since, "mail to one of its players is undeliverable until the club has a mail account")
		case letter.Excused == "" && !letter.Stuck.IsZero() && w.now().Sub(letter.Stuck) > longestDeferral:
			err = search.addSeats(letter.To, letter.Stuck, "mail to one of its players keeps being put off")
		}
		if err != nil {
			return nil, err
		}
	}
	// An address loses its mark when its owner writes, but a letter that was rejected stays parked.
	parked, err := tx.Outbox().Parked()
	if err != nil {
		return nil, err
	}
	for _, letter := range parked {
		if err := search.addIfAwaited(letter); err != nil {
			return nil, err
		}
	}
	return search.stalls, nil
}

// deliverySearch gathers at most one stall for each game.
type deliverySearch struct {
	tx *store.Tx
	// seats has those of each address that has been looked up.
	seats  map[string][]store.SeatRef
	stalls []store.Failure
}

func (s *deliverySearch) seatsOf(address string) ([]store.SeatRef, error) {
	if seats, found := s.seats[address]; found {
		return seats, nil
	}
	member, err := s.tx.Members().ByAddress(address)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	s.seats[address], err = s.tx.Seats().HeldBy(member.ID)
	return s.seats[address], err
}

func (s *deliverySearch) wants(game string) bool {
	return len(s.stalls) < mostPerPart && !slices.ContainsFunc(s.stalls, func(f store.Failure) bool { return f.Name == game })
}

func (s *deliverySearch) addSeats(address string, since time.Time, reason string) error {
	if len(s.stalls) >= mostPerPart {
		return nil
	}
	seats, err := s.seatsOf(address)
	for _, seat := range seats {
		if s.wants(seat.Game) {
			s.stalls = append(s.stalls, gameStall(store.PartDelivery, seat.Game, since, reason))
		}
	}
	return err
}

// addIfAwaited adds a stall for a parked letter, if that calls for orders which its game still lacks.
func (s *deliverySearch) addIfAwaited(letter store.Queued) error {
	if letter.Trigger == nil || !s.wants(letter.Game) {
		return nil
	}
	seats, err := s.seatsOf(letter.To)
	if err != nil || !slices.Contains(seats, store.SeatRef{Game: letter.Game, Role: letter.Trigger.Role}) {
		return err
	}
	g, err := s.tx.Games().Get(letter.Game)
	if err != nil {
		return err
	}
	if g.Clock.Serial == letter.Trigger.Serial && g.Status.Awaits(letter.Trigger.Role) {
		s.stalls = append(s.stalls, gameStall(store.PartDelivery, g.Name, letter.Since, "a report that it waits on is undeliverable"))
	}
	return nil
}
