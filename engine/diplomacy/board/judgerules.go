package board

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// JudgeRules are what the Judge has compiled in, and so leaves out of a board's files.
type JudgeRules struct {
	Title, Designer string
	// Powers has their names by their letters. One that is missing is named after its first home centre.
	Powers map[byte]string
	// CentresToWin is a majority unless it is set.
	CentresToWin int
	Builds       BuildRule
	// ConvoyCoasts is true if a fleet can convoy in a province whose type is marked so.
	ConvoyCoasts bool
}

const sevenPowers = "Austria,England,France,Germany,Italy,Russia,Turkey"

// judgeVariants has the rules of each, by the ending of its files' names, with its powers as ReadJudgePowers takes them.
var judgeVariants = map[string]struct {
	JudgeRules
	powers string
}{
	"standard": {JudgeRules{Title: "Standard", Designer: "Allan Calhamer"}, sevenPowers},
	"1898":     {JudgeRules{Title: "1898", Designer: "Randy Davis"}, sevenPowers},
	"aberration": {
		JudgeRules{Title: "Aberration", CentresToWin: 27, Builds: WhileAtHome},
		"Burgundy,Z=Byzantium,Eire,Hungary,Israel,Poland,C=Sicily,Spain,Ukraine",
	},
	"ancient_med": {JudgeRules{Title: "Ancient Mediterranean", Designer: "Don Hessong", ConvoyCoasts: true}, "Carthage,Egypt,Greece,Persia,Rome"},
	"chaos":       {JudgeRules{Title: "Chaos", Builds: AnyCentre}, ""},
	"colonial":    {JudgeRules{Title: "Colonial", ConvoyCoasts: true}, "Britain,China,France,Holland,Japan,Russia,Turkey"},
	"crowded":     {JudgeRules{Title: "Crowded"}, sevenPowers + ",Balkan,Lowland,Norway,Spain"},
	"empire": {
		JudgeRules{Title: "Empire", CentresToWin: 29},
		"British Columbia,California,U=Cuba,Florida,Heartland,X=Mexico,New York,Peru,Quebec,Texas",
	},
	"h32":        {JudgeRules{Title: "Hundred", Designer: "Andy Schwarz", Builds: AnyCentre}, "Burgundy,England,France"},
	"loeb9":      {JudgeRules{Title: "Loeb 9"}, sevenPowers + ",Norway,Spain"},
	"milan":      {JudgeRules{Title: "Milan"}, sevenPowers},
	"modern":     {JudgeRules{Title: "Modern", Designer: "Vincent Mous"}, "Britain,Egypt,France,Germany,Italy,Poland,Russia,Spain,Turkey,Ukraine"},
	"pure":       {JudgeRules{Title: "Pure"}, sevenPowers},
	"youngstown": {JudgeRules{Title: "Youngstown"}, sevenPowers + ",China,N=India,Japan"},
}

// RulesOfJudge returns those of one of the Judge's variants, and reports whether it is known. If not, they have only a title.
func RulesOfJudge(variant string) (JudgeRules, bool) {
	known, found := judgeVariants[variant]
	rules := known.JudgeRules
	rules.Title = cmp.Or(rules.Title, spelling.Capitalise(strings.ReplaceAll(variant, "_", " ")))
	rules.Powers, _ = ReadJudgePowers(known.powers) // The table's are right.
	return rules, found
}

// ReadJudgePowers reads names with commas between. A power's letter is its initial, unless it is written as in N=India.
func ReadJudgePowers(list string) (map[byte]string, error) {
	powers := map[byte]string{}
	for item := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		item = strings.TrimSpace(item)
		_, name, lettered := strings.Cut(item, "=")
		if !lettered {
			name = item
		}
		letter := strings.ToUpper(item + " ")[0]
		if !isPowerLetter(letter) || powers[letter] != "" {
			return nil, fmt.Errorf("%q needs a letter of its own, as in N=India", item)
		}
		powers[letter] = strings.TrimSpace(name)
	}
	return powers, nil
}
