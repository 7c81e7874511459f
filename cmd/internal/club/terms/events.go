package terms

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/pairing"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// This file reads the terms of tournaments, and of games for many.

// scorings has each system by the names that it goes by, folded.
var scorings = map[string]store.Scoring{
	"drawsize": store.DrawSize, "dss": store.DrawSize, "squares": store.Squares, "sumofsquares": store.Squares, "sos": store.Squares,
	"carnage": store.Carnage, "carnagetied": store.CarnageTied, "carnage2023": store.Carnage2023,
	"cdiplo": store.CDiplo100, "cdiplo100": store.CDiplo100, "cdiplo80": store.CDiplo80,
	"tribute": store.Tribute, "opentribute": store.OpenTribute, "manorcon": store.ManorCon,
}

// ScoringNames is how a refusal lists the systems.
const ScoringNames = "DRAW-SIZE, SQUARES, CARNAGE, CARNAGE-2023, CARNAGE-TIED, C-DIPLO, C-DIPLO-80, TRIBUTE, OPENTRIBUTE or MANORCON"

// TakeScoring takes the name of a scoring system, if one is next.
func TakeScoring(w *command.Words) (store.Scoring, bool) {
	for n := min(3, len(w.Rest)); n > 0; n-- {
		if system, known := scorings[spelling.Fold(strings.Join(w.Rest[:n], ""))]; known {
			w.Rest = w.Rest[n:]
			return system, true
		}
	}
	return "", false
}

// takePhrase passes over some keywords if they all come next.
func (r *reader) takePhrase(keywords ...string) bool {
	ahead := *r.w
	for _, keyword := range keywords {
		if !ahead.Take(keyword) {
			return false
		}
	}
	*r.w = ahead
	return true
}

// readForMany takes a term about scores, draws, teams or a referee, and reports whether one was next.
func (r *reader) readForMany() (kind Kind, found bool, err error) {
	w := r.w
	asked := w.Take("SCORING", "SCORED")
	if asked {
		w.Take("BY")
	}
	if system, named := TakeScoring(w); named {
		r.Scoring = system
		w.Take("SCORING")
		return Scores, true, nil
	}
	switch {
	case asked:
		return Scores, true, command.Wrong("After SCORING, write %s.", ScoringNames)
	case r.takePhrase("RATED", "BY", "SCORE"):
		r.Rated = true
		r.ByScore = true
		return Rated, true, nil
	case w.Take("NODIAS") || r.takePhrase("PARTIAL", "DRAWS") || r.takePhrase("NO", "DIAS"):
		r.PartialDraws = true
		return Scores, true, nil
	case w.Take("DIAS"):
		r.PartialDraws = false
		return Scores, true, nil
	case w.Take("REFEREE", "REFEREED"):
		r.Refereed = true
		return Teams, true, nil
	case w.Take("TEAMS"):
		r.Teams, err = r.number("TEAMS", 2, engine.MostSeats/2)
		return Teams, true, err
	case w.Take("TEAM"):
		r.Team, err = r.number("TEAM", 1, engine.MostSeats/2)
		return Side, true, err
	}
	return "", false, nil
}

// settleForMany refuses those terms where the game cannot have them.
func (r *reader) settleForMany() error {
	switch {
	case r.PartialDraws && !r.About.PartialDraws:
		return command.Wrong("%s has no draws that leave out a survivor.", r.About.Title)
	case r.Given[Teams] && !r.About.Teams:
		return command.Wrong("%s has no teams and no referee. A game at the table can have them.", r.About.Title)
	}
	if err := policy.FitScoring(r.About, &r.Terms); err != nil {
		return command.Wrong("%s.", spelling.Capitalise(err.Error()))
	}
	return nil
}

func (r *reader) readFormat(word string) (err error) {
	w := r.w
	switch folded := spelling.Fold(word); {
	case folded == "swiss":
		r.Format = store.Swiss
	case folded == "roundrobin", folded == "league", folded == "round" && w.Take("ROBIN"):
		r.Format = store.RoundRobin
	case folded == "knockout", folded == "singleelimination", folded == "single" && w.Take("ELIMINATION"):
		if r.Format != store.DoubleKnockout {
			r.Format = store.Knockout
		}
	case folded == "doubleplay", folded == "double" && w.Take("PLAY"):
		r.DoublePlay = true
	case folded == "double", folded == "doubleknockout", folded == "doubleelimination":
		err = r.readDouble()
	case folded == "topboard", folded == "top" && w.Take("BOARD"):
		r.TopBoard = true
	case folded == "best":
		r.Best, err = r.number(word, 1, pairing.MostSwissRounds)
		w.Take("ROUNDS", "GAMES")
		r.HalfOfNext = r.takePhrase("AND", "A", "HALF")
	case folded == "rounds":
		r.Rounds, err = r.number(word, 1, pairing.MostSwissRounds)
	case folded == "starts":
		r.Starts, err = w.Start(r.tx.Calendar())
	default:
		err = r.notUnderstood(word)
	}
	return err
}

// readDouble takes what may follow DOUBLE, as in DOUBLE FOR THE LAST 16.
func (r *reader) readDouble() error {
	r.Format = store.DoubleKnockout
	r.w.Take("KNOCKOUT", "ELIMINATION")
	ahead := *r.w
	ahead.Take("FOR", "FROM", "IN")
	ahead.Take("THE")
	if !ahead.Take("LAST") {
		return nil
	}
	last, _ := ahead.Number()
	if !slices.Contains([]int{2, 4, 8, 16, 32, 64}, last) {
		return command.Wrong("A knockout can turn double for the last 2, 4, 8, 16, 32 or 64.")
	}
	r.DoubleFrom = last
	*r.w = ahead
	return nil
}

// endsTitle matches the start of a term whose first word could as well be in a title, and is only known by the next.
var endsTitle = regexp.MustCompile(`^(BEST \d|TOP BOARD|DOUBLE (PLAY|KNOCKOUT|ELIMINATION|FOR|LAST)|TEAMS? \d|LEAGUE$)`)
