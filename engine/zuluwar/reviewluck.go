package zuluwar

import (
	"fmt"
	"math"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// mostGambles is how many battles a review lists one by one.
const mostGambles = 6

func (r *reviewer) total() (all fortune) {
	for _, f := range r.fortunes {
		all.add(f)
	}
	return all
}

func (r *reviewer) tellLuck(review *engine.Review) {
	all := r.total()
	if all.gambles == nil {
		review.Verdict = "No battle was fought, so the dice played no part."
		return
	}
	review.Verdict = sentences(r.size(all), r.bearing(all.luck))
	review.Method = "Each battle was fought again many times, with the same orders and other dice. Luck is the score that you got, less the average. " +
		"It leaves out lucky guesses, and other dice would have led to other moves, so it cannot say who would have won."
	lucks := make([]float64, len(all.gambles))
	for i, g := range all.gambles {
		lucks[i] = g.luck
	}
	listed := greatest(lucks, mostGambles)
	rest := math.Round(all.luck)
	for _, i := range listed {
		review.Gambles = append(review.Gambles, r.tellGamble(all.gambles[i]))
		rest -= math.Round(lucks[i])
	}
	if others := len(lucks) - len(listed); others > 0 {
		review.Gambles = append(review.Gambles, fmt.Sprintf("%s: %s.", spelling.Count(others, "other battle"), r.toWhom(rest)))
	}
}

func (r *reviewer) tellGamble(g gamble) string {
	head := fmt.Sprintf("%s, in %s: %s.", spelling.Capitalise(r.name(g.turn)), r.end.sc.place(g.Square), r.toWhom(math.Round(g.luck)))
	if g.End == endDeclined {
		return head + " The die let the Zulus leave a redoubt alone, and might have forced them to attack."
	}
	return fmt.Sprintf("%s The Zulus lost %d (%.0f expected) and the British %d (%.1f expected).",
		head, g.ZuluLost, g.expected.zuluLost, g.BritishLost, g.expected.britishLost)
}

// size sets the luck beside its standard deviation.
func (r *reviewer) size(all fortune) string {
	usual := math.Sqrt(all.variance)
	if math.Round(all.luck) == 0 {
		return "In all, the dice gave each side what was to be expected, to within a point."
	}
	kind := "bad"
	if r.own(all.luck) > 0 {
		kind = "good"
	}
	verdict := "ordinary luck"
	switch size := math.Abs(all.luck); {
	case size > 2*usual:
		verdict = "unusually " + kind + " luck"
	case size > usual:
		verdict = "rather " + kind + " luck"
	}
	return fmt.Sprintf("In all, the dice were worth about %s. That is %s for you: with these battles, about %s either way is usual.",
		r.toWhom(math.Round(all.luck)), verdict, inPoints(max(1, math.Round(usual))))
}

// bearing says whether the luck was as large as what decided the game.
func (r *reviewer) bearing(luck float64) string {
	played := r.turns[len(r.turns)-1].after().Result
	if played == nil || played.Summary != r.end.Result.Summary {
		return "The result was not decided on points."
	}
	lead := r.end.lead()
	without := lead - Points(math.Round(luck))*wholePoint
	figures := fmt.Sprintf("You ended %s, and without the luck you would be %s", r.standing(lead.whole()), r.standing(without.whole()))
	if r.outcome(without) == r.outcome(lead) {
		return fmt.Sprintf("%s: still %s.", figures, r.outcome(lead))
	}
	return fmt.Sprintf("%s, which is %s. So the dice may have changed the result.", figures, r.outcome(without))
}

// outcome is what a Zulu lead at the end comes to for the reader.
func (r *reviewer) outcome(lead Points) string {
	switch {
	case victoryLevel(max(lead, -lead)) == "":
		return "a draw"
	case r.own(lead.whole()) > 0:
		return "a win"
	}
	return "a loss"
}
