package zuluwar

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// mostMoments is how many turns a review tells of.
const mostMoments = 3

// reviewer looks back over a finished game for one side.
type reviewer struct {
	side  engine.Role
	end   *state
	turns []playedTurn
	// fortunes has each turn's.
	fortunes []fortune
	// toldOrders are the enemy's standing orders as the review last listed them.
	toldOrders string
}

// Review tells a side which turns moved the score most, what it could not see then, and what the dice did.
func (g game) Review(setup engine.Setup, seeds []engine.Digest, journal []engine.Entry, side engine.Role) (engine.Review, error) {
	r, err := g.lookBack(setup, seeds, journal)
	if err != nil {
		return engine.Review{}, err
	}
	r.side = side
	review := engine.Review{Summary: r.end.Result.Summary}
	if err := r.tellMoments(&review); err != nil {
		return engine.Review{}, err
	}
	r.tellLuck(&review)
	return review, nil
}

// lookBack replays a journal, and keeps the turns that were not taken back.
func (g game) lookBack(setup engine.Setup, seeds []engine.Digest, journal []engine.Entry) (*reviewer, error) {
	var steps []playedStep
	r := &reviewer{}
	_, err := engine.Replay(g, setup, seeds, journal, func(m *engine.Match, e engine.Entry) error {
		now := m.State.(*state).clone()
		if now.Steps > len(steps) {
			steps = append(steps, stepOf(e, r.end, now))
		}
		steps = steps[:now.Steps]
		r.end = now
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("replaying the game: %w", err)
	}
	if r.end.Result == nil {
		return nil, errors.New("a game cannot be reviewed until it is over")
	}
	for _, step := range steps {
		switch {
		case step.after.Last.IsSetUp():
		case step.before.Pause == nil:
			r.turns = append(r.turns, playedTurn{step})
		default:
			r.turns[len(r.turns)-1] = append(r.turns[len(r.turns)-1], step)
		}
	}
	for _, t := range r.turns {
		f, err := t.fortune()
		if err != nil {
			return nil, err
		}
		r.fortunes = append(r.fortunes, f)
	}
	return r, nil
}

func stepOf(e engine.Entry, before, after *state) playedStep {
	step := playedStep{before: before, after: after, orders: e.Orders}
	if e.Kind != engine.ActOrders {
		step.orders = []string{string(verbPass)}
	}
	for _, throw := range e.Dice {
		step.faces = append(step.faces, throw.Faces...)
	}
	return step
}

// own turns a figure that favours the Zulus into one that favours the reader.
func (r *reviewer) own(zulus float64) float64 {
	if r.side == British {
		return -zulus
	}
	return zulus
}

// greatest gives the places of the largest few of some sizes, in their own order. It leaves out any that are zero.
func greatest(sizes []float64, few int) (places []int) {
	for i, size := range sizes {
		if size != 0 {
			places = append(places, i)
		}
	}
	slices.SortStableFunc(places, func(a, b int) int { return cmp.Compare(math.Abs(sizes[b]), math.Abs(sizes[a])) })
	places = places[:min(few, len(places))]
	slices.Sort(places)
	return places
}

func (r *reviewer) tellMoments(review *engine.Review) error {
	swings := make([]float64, len(r.turns))
	for i, t := range r.turns {
		swings[i] = t.swing().whole()
	}
	chosen := greatest(swings, mostMoments)
	if chosen == nil {
		review.Measure = "No turn changed the score, so none stands out."
		return addMoment(review, engine.Moment{Title: "When the game ended", Hidden: r.hidden(r.end, r.end)}, r.end)
	}
	review.Measure = "The turns below are those that moved the score most, in victory points. A quiet turn that prepared one of them may have mattered as much."
	for _, i := range chosen {
		t := r.turns[i]
		moment := engine.Moment{
			Title:  fmt.Sprintf("%s: %s", spelling.Capitalise(r.name(t)), r.toWhom(swings[i])),
			Why:    r.why(t, r.fortunes[i]),
			Hidden: append(r.hidden(t.before(), t.after()), r.bluffs(t)...),
		}
		if err := addMoment(review, moment, t.after()); err != nil {
			return err
		}
	}
	return nil
}

func addMoment(review *engine.Review, moment engine.Moment, position *state) (err error) {
	moment.Position, err = position.Save()
	if err != nil {
		return fmt.Errorf("saving a position for a review: %w", err)
	}
	review.Moments = append(review.Moments, moment)
	return nil
}

func (r *reviewer) name(t playedTurn) string {
	whose := "their"
	if t.before().ToMove == r.side {
		whose = "your"
	}
	return fmt.Sprintf("turn %d, %s move", t.before().Turn, whose)
}

// inPoints words a number of victory points, without its sign.
func inPoints(points float64) string {
	if math.Abs(points) == 1 {
		return "1 point"
	}
	return fmt.Sprint(math.Abs(points), " points")
}

// toWhom words a change in the Zulus' lead.
func (r *reviewer) toWhom(zulus float64) string {
	switch {
	case zulus == 0:
		return "nothing either way"
	case r.own(zulus) > 0:
		return inPoints(zulus) + " to you"
	}
	return inPoints(zulus) + " to the " + sideName(opponent(r.side))
}

// standing words the Zulus' lead as the reader's.
func (r *reviewer) standing(zulus float64) string {
	switch {
	case zulus == 0:
		return "level"
	case r.own(zulus) > 0:
		return inPoints(zulus) + " ahead"
	}
	return inPoints(zulus) + " behind"
}

func (r *reviewer) why(t playedTurn, f fortune) (why []string) {
	sc := r.end.sc
	for _, b := range t.after().settled() {
		if b.Segments != nil {
			why = append(why, tellBattle(sc, b))
		}
	}
	held := t.before().objectives(true)
	for i, o := range t.after().objectives(true) {
		if o.Holder == held[i].Holder {
			continue
		}
		took := fmt.Sprintf("The %s took %s, and gained its %s", sideName(o.Holder), sc.place(o.Square), inPoints(o.Points.whole()))
		if held[i].Holder != "" {
			took += ", which the " + sideName(held[i].Holder) + " lost"
		}
		why = append(why, took+".")
	}
	score := fmt.Sprintf("You went from %s to %s.", r.standing(t.before().lead().whole()), r.standing(t.after().lead().whole()))
	if f.gambles == nil {
		return append(why, score+" No dice were needed.")
	}
	return append(why, fmt.Sprintf("%s Average dice would have left you %s.", score, r.standing(math.Round(t.after().lead().whole()-f.luck))))
}

func tellBattle(sc *Scenario, b Battle) string {
	posture := "in the open"
	if !britishArmy(b.British).inOpenAt(b.Square) {
		posture = "in a redoubt"
	}
	if b.Surprised {
		posture += " and surprised"
	}
	outcome := map[BattleEnd]string{
		endBritishDestroyed: " The British were wiped out.", endZulusDestroyed: " The Zulus were wiped out.", endBothDestroyed: " Both were wiped out.",
		endZulusWithdrew: " The Zulus withdrew.", endBritishWithdrew: " The British withdrew.",
	}[b.End]
	british := britishArmy(b.British)
	return fmt.Sprintf("In %s, the Zulus fought %s, %s. The Zulus lost %d of their strength of %d, and the British %d of %d.%s", sc.place(b.Square),
		spelling.List(british.namesAt(is(b.Square)), "and"), posture, b.ZuluLost, b.Strength, b.BritishLost, british.strengthAt(b.Square), outcome)
}

// hidden tells what the reader could not see as a turn began, and the standing orders that the enemy had during it.
func (r *reviewer) hidden(before, after *state) (hidden []string) {
	if r.side == British {
		hidden = markersIn(before)
	}
	enemy := opponent(r.side)
	view := before.shallowView(enemy)
	book := slices.DeleteFunc(slices.Clone(after.Standing[enemy]), func(o standingOrder) bool { return view.destroyed(o.Unit) })
	orders := strings.Join(texts(book), "; ")
	switch orders {
	case "":
		hidden = append(hidden, fmt.Sprintf("The %s had only the usual standing orders.", sideName(enemy)))
	case r.toldOrders:
		hidden = append(hidden, fmt.Sprintf("The %s had the same standing orders as above.", sideName(enemy)))
	default:
		hidden = append(hidden, fmt.Sprintf("The %s had these standing orders: %s.", sideName(enemy), orders))
	}
	r.toldOrders = orders
	return hidden
}

// markersIn turns them all face up.
func markersIn(s *state) (told []string) {
	var impis, dummies []string
	for _, sq := range slices.Compact(s.Zulus.faceDown()) {
		if strength := sum(s.Zulus.strengthsAt(sq)); strength > 0 {
			impis = append(impis, fmt.Sprintf("%d in %s", strength, s.sc.place(sq)))
		} else {
			dummies = append(dummies, s.sc.place(sq))
		}
	}
	if impis != nil {
		told = append(told, "The real impis, by strength: "+spelling.List(impis, "and")+".")
	}
	if dummies == nil {
		return append(told, "Every square with a marker held warriors.")
	}
	return append(told, "There were only dummies in "+spelling.List(dummies, "and")+".")
}

// bluffs tells the British of any false report that a turn's probes brought them.
func (r *reviewer) bluffs(t playedTurn) (told []string) {
	for _, p := range t[0].after.Last.Probes {
		truth := len(t.before().Zulus.strengthsAt(p.Square))
		if r.side == British && truth != p.Reported() {
			told = append(told, fmt.Sprintf("The Zulus in %s claimed %s, and had %d.", r.end.sc.place(p.Square), spelling.Count(p.Reported(), "ibutho"), truth))
		}
	}
	return told
}
