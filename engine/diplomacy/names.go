package diplomacy

import (
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// otherNames are those that are not a code, a full name or the start of one. Nor and Liv are left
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

// provinceByName has every name of every province, folded, and spellings lists them in order.
var provinceByName, spellings = func() (map[string]Province, []string) {
	names := map[string]Province{}
	for _, p := range Provinces() {
		names[board[p].code] = p
		names[spelling.Fold(p.Name())] = p
		names[strings.TrimSuffix(spelling.Fold(p.Name()), "sea")] = p
	}
	// North is as likely to be Africa or the Atlantic.
	delete(names, "north")
	for line := range strings.Lines(strings.TrimSpace(otherNames)) {
		for name := range strings.FieldsSeq(line) {
			names[name] = Province(placeByCode[line[:3]])
		}
	}
	return names, slices.Sorted(maps.Keys(names))
}()

// startingWith lists the provinces that have a name with some start, which must be three letters or more.
func startingWith(start string) (found []Province) {
	i, _ := slices.BinarySearch(spellings, start)
	for ; len(start) >= 3 && i < len(spellings) && strings.HasPrefix(spellings[i], start); i++ {
		found = append(found, provinceByName[spellings[i]])
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// resembling lists the provinces that a word could be a typo for.
func resembling(word string) (found []Province) {
	for _, name := range spellings {
		// A typo leaves one of the first two letters among them, and this spares most comparisons.
		if len(word) < 3 || max(len(word)-len(name), len(name)-len(word)) > 2 || !strings.ContainsAny(word[:2], name[:2]) {
			continue
		}
		if _, near := spelling.Nearest(word, []string{name}); near {
			found = append(found, provinceByName[name])
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// powerNamed reads a power's name or adjective.
func powerNamed(word string) Power {
	for _, p := range Powers() {
		if word == string(p.Role()) || strings.EqualFold(word, p.Adjective()) {
			return p
		}
	}
	return 0
}

func listProvinces(provinces []Province, conjunction string) string {
	var names []string
	for _, p := range provinces {
		names = append(names, p.Name()+" ("+p.String()+")")
	}
	return spelling.List(names, conjunction)
}
