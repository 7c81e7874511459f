package tournament

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/club/terms"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// usualRounds is the length of a tournament for many, unless its master says otherwise.
const usualRounds = 3

// Create carries out TOURNAMENT, which announces one to the whole club.
func Create(tx *clubtx.Tx, w *command.Words) error {
	name := w.Next()
	if !validName.MatchString(name) {
		return w.Lacks("a name of one word, with up to 28 of the letters a to z, digits and hyphens")
	}
	titles, err := takeTitles(tx, w)
	if err != nil {
		return err
	}
	asked, err := terms.Read(tx, w, terms.Usual(tx), terms.Game, terms.Time, terms.Rated, terms.Floor, terms.Format, terms.Players, terms.Press, terms.Scores)
	if stray, is := errors.AsType[terms.StrayWordError](err); is {
		return command.Wrong("%v A tournament's name is one word, which may have hyphens.", stray)
	}
	if err != nil {
		return err
	}
	t := store.Tournament{
		Name: name, Format: asked.Format, GameSpec: asked.GameSpec, Floor: asked.Floor, Stage: store.Entering, Length: asked.Rounds,
		Starts: cmp.Or(asked.Starts, tx.Now.Add(usualEntry)).UTC(), DoubleFrom: asked.DoubleFrom, Counting: asked.Counting, Titles: titles,
	}
	if err := checkName(tx, name); err != nil {
		return err
	}
	if err := fitFormat(tx, w, &t, asked); err != nil {
		return err
	}
	note := noteOf(tx, templates.NoteAnnounced, t)
	tx.Answer(note)
	if err := tx.Circulate(store.Bulletin, note, tx.Others(tx.Store.Members().IDs(store.ActiveMembers))); err != nil {
		return err
	}
	if err := put(tx, t); err != nil {
		return err
	}
	return setAlarm(tx, t, t.Starts)
}

func checkName(tx *clubtx.Tx, name string) error {
	_, used, err := Find(tx, name)
	switch {
	case err != nil:
		return err
	case used:
		return command.Wrong("The name %s has been used. To see a tournament, send TOURNAMENTS %s.", name, name)
	case tx.Store.Games().Has(name):
		return command.Wrong("The name %s has been used for a game, so choose another.", name)
	}
	return nil
}

// fitFormat completes a new tournament's terms, and refuses those that do not suit its format or its game.
func fitFormat(tx *clubtx.Tx, w *command.Words, t *store.Tournament, asked *terms.Request) error {
	seats := cmp.Or(len(asked.About.Roles), asked.Players, 2)
	switch {
	case t.Format == "":
		return w.Lacks("a format after the name: SWISS, ROUND-ROBIN, KNOCKOUT or DOUBLE-KNOCKOUT")
	case t.Length > 0 && t.Format != store.Swiss:
		return command.Wrong("Only a Swiss takes ROUNDS. The others have as many as they need.")
	case asked.Players != 0 && asked.Players != seats:
		return command.Wrong("This game of %s is for %d players.", asked.About.Title, seats)
	case t.Anonymous && (seats < 3 || asked.About.PlayersNameRoles()):
		return command.Wrong("An anonymous game needs three or more sides with names of their own, and this game of %s has not.", asked.About.Title)
	case t.ForTeams() && (seats > 2 || t.Floor > 0 || t.Pool() != tx.Catalog.First().Name):
		return command.Wrong("Team matches are played at the games after TITLES, so name no other game, and leave out PLAYERS and FLOOR.")
	case seats > 2:
		return fitForMany(t, asked.About, seats)
	case t.Counting != store.Counting{} || t.Scoring != "":
		return command.Wrong("SCORING, BEST, TOP BOARD and DOUBLE PLAY are for a tournament of games for three or more.")
	case asked.Late != tx.Policy.Late && asked.Late != policy.ContestTerms(asked.Terms).Late:
		return command.Wrong("In a tournament of games for two, nobody can play for another. Write LATE DEFAULT or LATE FORFEIT.")
	}
	t.Terms = policy.ContestTerms(t.Terms)
	t.Rated = t.Rated || !asked.Given[terms.Rated]
	return nil
}

func fitForMany(t *store.Tournament, about engine.About, seats int) error {
	t.Seats = seats
	t.Length = cmp.Or(t.Length, usualRounds)
	t.Scoring = cmp.Or(t.Scoring, policy.UsualScoring(about))
	switch {
	case t.Format != store.Swiss:
		return command.Wrong("This game of %s is for %d, so its tournament must be a SWISS. The other formats need a game for two.", about.Title, seats)
	case t.Best > t.Length || t.HalfOfNext && t.Best == t.Length:
		return command.Wrong("There are only %s, so BEST counts more than there are.", spelling.Count(t.Length, "round"))
	case t.TopBoard && t.Length == 1:
		return command.Wrong("A top board is for the leaders after the rounds before it, so it needs at least 2 ROUNDS.")
	}
	return nil
}

// Each team strikes out one title, and enough must be left for a match.
const fewestTitles, mostTitles = store.TeamSize + 2, 24

// takeTitles takes TITLES off the end of a command, with the games for two that follow it. They are those of team matches.
func takeTitles(tx *clubtx.Tx, w *command.Words) (titles []store.GameSpec, err error) {
	at := slices.IndexFunc(w.Rest, func(word string) bool { return strings.EqualFold(word, "TITLES") })
	if at < 0 {
		return nil, nil
	}
	list := *w
	list.Rest = w.Rest[at+1:]
	w.Rest = slices.DeleteFunc(slices.Clone(w.Rest[:at]), func(word string) bool { return strings.EqualFold(word, "TEAMS") })
	for typed := range strings.SplitSeq(list.AllPunctuated(), ",") {
		spec, err := readTitle(tx, strings.Fields(typed))
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(titles, func(other store.GameSpec) bool { return other.Pool() == spec.Pool() }) {
			return nil, command.Wrong("%s is among the TITLES twice.", tx.Catalog.Title(spec.Pool()))
		}
		titles = append(titles, spec)
	}
	if len(titles) < fewestTitles || len(titles) > mostTitles {
		return nil, command.Wrong("TITLES comes last, with %d to %d games and commas between them. Each team strikes out one, and %d are played.",
			fewestTitles, mostTitles, store.TeamSize)
	}
	return titles, nil
}

// readTitle reads the name of some rules for two, or else any title for the table.
func readTitle(tx *clubtx.Tx, words []string) (store.GameSpec, error) {
	w := command.WordsOf(words...)
	spec, named := tx.Catalog.TakePool(w)
	if !named || !w.Empty() {
		spec, named = tx.Catalog.TakePool(command.WordsOf(append([]string{"TITLE"}, words...)...))
	}
	about := tx.Catalog.AboutSpec(spec)
	switch {
	case !named || about.TakesBoxes() && spec.Title == "":
		return spec, command.Wrong("%q cannot be the title of a game.", strings.Join(words, " "))
	case !about.CanSeat(2):
		return spec, command.Wrong("A team match needs games for two, and %s is for %d.", about.Title, len(about.Roles))
	}
	return spec, tx.Store.Ratings().AddPoolTitle(spec)
}
