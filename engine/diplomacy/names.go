package diplomacy

import (
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

// otherNames are for the standard board's provinces, and are not a code, a full name or the start of one. Nor and Liv are left
// out, as they mean different things to different players.
const otherNames = `
bot gob gobo bothnia gulfofb
eas eme ems emed eastmed eastmediterranean easternmed
eng ech channel engchannel englishch engch
hel heligoland heligolandbight bight
hol netherlands
con istanbul
lvn lva
lvp lpl lpool
lyo gol gulfoflyons lyon lyons
mao mat midatl midatlantic
naf nafrica nafr
nao nat natl natlantic northatlantic
nth nts nsea
nwg nrg nws
rum romania roumania
sev sebastopol
ska skagerak skaggerak
stp saintpetersburg petersburg
tun tunisia
tyr trl tyl tirol
tys tyn tyh tyrsea tyrrhenean
wes wme wms wmed westmed westmediterranean westernmed`

// lexicon is the words for one board's provinces and powers. It never changes.
type lexicon struct {
	board *board.Board
	// provinces has every name of every province, folded, and spellings lists them in order.
	provinces map[string]*Place
	spellings []string
	// powers has the role, the name and the adjective of each, folded.
	powers map[string]*Power
	// synonyms gives the words that one stands for, from version 2 on.
	synonyms map[string][]string
	// ambiguous has the codes that are also words of an order, such as The for Thebes.
	ambiguous map[string]*Place
	// longPowers has the names of powers that are several words, in small letters with one space between.
	longPowers []string
}

func newLexicon(b *board.Board) *lexicon {
	lex := &lexicon{board: b, provinces: map[string]*Place{}, powers: map[string]*Power{}, ambiguous: map[string]*Place{}}
	lex.addProvinces()
	lex.addPowers()
	lex.addSynonyms()
	lex.spellings = slices.Sorted(maps.Keys(lex.provinces))
	return lex
}

// addProvinces adds the surest names first. A later one never takes the place of an earlier.
func (lex *lexicon) addProvinces() {
	for _, p := range lex.board.Provinces {
		if isOrderWord(p.Code()) {
			lex.ambiguous[p.Code()] = p
			lex.provinces[asProvince(p.Code())] = p
		} else {
			lex.provinces[p.Code()] = p
		}
	}
	lex.addNames(func(p *Place) []string { return []string{spelling.Fold(p.Name()), lettersOf(p.Name())} })
	lex.addNames((*Place).OtherNames)
	// An order passes over the first word of The Wash.
	lex.addNames(func(p *Place) []string { return []string{spelling.Fold(strings.TrimPrefix(p.Name(), "The "))} })
	// North is as likely to be Africa or the Atlantic.
	lex.addNames(func(p *Place) []string {
		return only([]string{strings.TrimSuffix(spelling.Fold(p.Name()), "sea")}, func(name string) bool { return compass[name] == "" })
	})
	known := lex.standardNames(otherNames)
	lex.addNames(func(p *Place) []string { return known[p] })
}

// addNames leaves out any that would mean two provinces, or that is a word of an order.
func (lex *lexicon) addNames(namesOf func(*Place) []string) {
	meanings := map[string][]*Place{}
	for _, p := range lex.board.Provinces {
		for _, name := range namesOf(p) {
			meanings[name] = append(meanings[name], p)
		}
	}
	for name, meant := range meanings {
		if len(slices.Compact(meant)) == 1 && lex.provinces[name] == nil && len(name) > 1 && !isOrderWord(name) {
			lex.provinces[name] = meant[0]
		}
	}
}

// standardNames reads a table of the standard board's names, for those of its provinces that this board has too.
func (lex *lexicon) standardNames(table string) map[*Place][]string {
	names := map[*Place][]string{}
	for line := range strings.Lines(strings.TrimSpace(table)) {
		words := strings.Fields(line)
		fullName := spelling.Fold(board.Standard().Place(words[0]).Name())
		if p := lex.provinces[fullName]; p != nil {
			names[p] = words
		}
	}
	return names
}

// lettersOf is a name as its words would be typed, run together. Unlike a folded one, it keeps its accents.
func lettersOf(name string) string {
	return strings.ToLower(strings.Join(wordPattern.FindAllString(name, -1), ""))
}

func (lex *lexicon) addPowers() {
	all := lex.board.Powers
	if lex.board.Neutral != nil {
		all = append(slices.Clip(all), lex.board.Neutral)
	}
	for _, p := range all {
		for _, name := range []string{p.Adjective(), p.String(), string(p.Role())} {
			lex.powers[spelling.Fold(name)] = p
			lex.powers[lettersOf(name)] = p
			if parts := wordPattern.FindAllString(strings.ToLower(name), -1); len(parts) > 1 {
				lex.longPowers = append(lex.longPowers, strings.Join(parts, " "))
			}
		}
	}
}

// startingWith lists the provinces that have a name with some start, which must be three letters or more.
func (lex *lexicon) startingWith(start string) (found []*Place) {
	i, _ := slices.BinarySearch(lex.spellings, start)
	for ; len(start) >= 3 && i < len(lex.spellings) && strings.HasPrefix(lex.spellings[i], start); i++ {
		found = append(found, lex.provinces[lex.spellings[i]])
	}
	slices.SortFunc(found, board.Compare)
	return slices.Compact(found)
}

// resembling lists the provinces that a word could be a typo for.
func (lex *lexicon) resembling(word string) (found []*Place) {
	for _, name := range lex.spellings {
		// A typo leaves one of the first two letters among them, and this spares most comparisons.
		if len(word) < 3 || max(len(word)-len(name), len(name)-len(word)) > 2 || !strings.ContainsAny(word[:2], name[:2]) {
			continue
		}
		if _, near := spelling.Nearest(word, []string{name}); near {
			found = append(found, lex.provinces[name])
		}
	}
	slices.SortFunc(found, board.Compare)
	return slices.Compact(found)
}

func listProvinces(provinces []*Place, conjunction string) string {
	var names []string
	for _, p := range provinces {
		names = append(names, p.Name()+" ("+p.String()+")")
	}
	return spelling.List(names, conjunction)
}
