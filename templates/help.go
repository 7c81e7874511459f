package templates

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/templates/internal/passages"
	"github.com/induna/induna/templates/internal/render"
)

// HelpAnswer is what there is to say on a word that HELP was asked about, apart from any of the club's Topics.
type HelpAnswer struct {
	Word string
	// Topic is true if the word is among the letter's Topics too.
	Topic bool
	Parts []HelpPart
}

// HelpPart is what the club or one game has on a word.
type HelpPart struct {
	// Title is the game's, unless the part is about the reader's own orders.
	Title    string
	Terms    []Term
	Passages []passages.Passage
}

// UnknownWord is one that HELP has nothing on.
type UnknownWord struct {
	Word    string
	Nearest []string
}

const (
	mostUnknownWords = 5
	nearestWords     = 5
)

// helpSource is all the help that the club or one game has.
type helpSource struct {
	rules, title string
	terms        []Term
	passages     []passages.Passage
}

// helpIndex is the help as one reader is to search it.
type helpIndex struct {
	// topics are the club's, each of which has a template.
	topics []string
	club   helpSource
	// own are the reader's game as their side knows it, and then as all sides do.
	own, others []helpSource
	// words holds all that can be asked about, in capitals, by its stem.
	words map[string]string
}

// withHelp looks up the words that a letter asks about. Only the club's own topics are then left in its Topics.
func (s *Set) withHelp(l Letter) Letter {
	if l.Campaign != nil && l.Campaign.Topics != nil {
		l.Topics = l.Campaign.Topics
	}
	if l.Topics == nil || s.games[l.Game.Rules] == nil {
		return l
	}
	index := s.helpFor(l)
	asked := l.Topics
	l.Topics = nil
	for _, typed := range asked {
		word, found := index.find(typed)
		answered := slices.ContainsFunc(l.HelpAnswers, func(a HelpAnswer) bool { return a.Word == word })
		switch {
		case !found && len(l.UnknownWords) < mostUnknownWords:
			nearest := spelling.Closest(typed, index.choices(), nearestWords)
			l.UnknownWords = append(l.UnknownWords, UnknownWord{Word: typed, Nearest: nearest})
		case found && !answered:
			answer := index.answer(word)
			l.HelpAnswers = append(l.HelpAnswers, answer)
			if answer.Topic {
				l.Topics = append(l.Topics, word)
			}
		}
	}
	return l
}

// HelpWords lists the words that the letter's help answers on.
func (l Letter) HelpWords() (words []string) {
	for _, a := range l.HelpAnswers {
		words = append(words, a.Word)
	}
	return words
}

func (s *Set) helpFor(l Letter) helpIndex {
	common := s.games[""]
	index := helpIndex{topics: s.games[l.Game.Rules].Names(render.TopicPrefix), words: map[string]string{}}
	index.club = helpSource{terms: common.glossary}
	for _, rules := range slices.Sorted(maps.Keys(s.games)) {
		g := s.games[rules]
		switch rules {
		case "":
		case l.Game.Rules:
			index.own = []helpSource{g.help(rules, l), g.help(rules, Letter{})}
		default:
			index.others = append(index.others, g.help(rules, Letter{}))
		}
	}
	everyone := []Campaign{{Umpired: true}, {Umpired: true, Master: true}, {Master: true}}
	index.others = append(index.others, common.campaignHelp(everyone...))
	if l.Campaign != nil {
		index.own = []helpSource{common.campaignHelp(l.Campaign.Campaign)}
	}

	for _, source := range slices.Concat(index.others, index.own, []helpSource{index.club}) {
		source.addWords(index.words)
	}
	for _, topic := range index.topics {
		index.words[stem(topic)] = topic
	}
	return index
}

// help reads a game's, as it stands for a letter's reader. A template that cannot do without a view has
// nothing for a reader who is not in the game, so its failure is passed over.
func (g *gameSet) help(rules string, l Letter) helpSource {
	title, _ := g.Words("game title", nil)
	source := helpSource{rules: rules, title: cmp.Or(title, rules)}
	source.terms = slices.DeleteFunc(slices.Clone(g.glossary), func(t Term) bool { return t.Rules == "" })
	if orders, err := g.Text("orders", l); err == nil {
		source.passages = passages.Cut(orders)
	}
	return source
}

// campaignHelp reads all that some readers have.
func (g *gameSet) campaignHelp(readers ...Campaign) helpSource {
	source := helpSource{title: "a campaign"}
	for _, c := range readers {
		text, _ := g.Text("campaign help", &CampaignLetter{Campaign: c}) // What was written before a failure will do.
		for _, p := range passages.Cut(text) {
			if !slices.ContainsFunc(source.passages, func(q passages.Passage) bool { return q.Lines[0] == p.Lines[0] }) {
				source.passages = append(source.passages, p)
			}
		}
	}
	return source
}

// stem is the same for a word in any letter case, and for its plural.
func stem(word string) string {
	folded := spelling.Fold(word)
	if plain, cut := strings.CutSuffix(folded, "ies"); cut {
		return plain + "y"
	}
	if len(folded) <= len("its") {
		return folded
	}
	return strings.TrimSuffix(strings.TrimSuffix(folded, "s"), "e")
}

func (source helpSource) addWords(words map[string]string) {
	add := func(some ...string) {
		for _, word := range some {
			word = strings.ToUpper(strings.TrimSpace(word))
			if word != "" {
				words[stem(word)] = word
			}
		}
	}
	for _, term := range source.terms {
		add(term.Spellings...)
		add(term.Name)
	}
	for _, p := range source.passages {
		add(p.Mentions...)
		add(p.Subjects...)
		add(p.Heading)
	}
	if source.rules != "" {
		add(source.rules, source.title, "ORDERS")
	}
}

func (index helpIndex) choices() []string { return slices.Sorted(maps.Values(index.words)) }

// find returns the word that some typed ones mean. Of two that mean nothing together, the first to mean something counts.
func (index helpIndex) find(typed string) (string, bool) {
	if slices.Contains(index.topics, typed) {
		return typed, true
	}
	tries := append([]string{typed}, strings.Fields(typed)...)
	for _, try := range slices.Compact(tries) {
		if word, found := index.words[stem(try)]; found {
			return word, true
		}
		if word, found := spelling.Nearest(try, index.choices()); found && len(word) > len("SET") {
			return word, true
		}
	}
	return "", false
}

// answer looks in other games only for a reader who is in none, or whose own has nothing.
func (index helpIndex) answer(word string) HelpAnswer {
	answer := HelpAnswer{Word: word, Topic: slices.Contains(index.topics, word)}
	wanted := stem(word)
	if !answer.Topic {
		answer.add("", index.club.part(wanted, false))
	}
	if index.own != nil {
		index.addOwn(&answer, wanted)
	}
	if index.own != nil && (answer.Topic || answer.Parts != nil) {
		return answer
	}
	// What only mentions the word is shown if nothing is about it.
	for _, inPassing := range []bool{false, true} {
		for _, source := range index.others {
			if source.rules != "" || !answer.Topic {
				answer.add(source.title, source.part(wanted, inPassing))
			}
		}
		if answer.Topic || answer.Parts != nil {
			break
		}
	}
	return answer
}

// addOwn adds what the reader's game has: their own orders, or else another side's, or else those that mention the word.
func (index helpIndex) addOwn(answer *HelpAnswer, wanted string) {
	part := index.own[0].part(wanted, false)
	if part.Passages != nil || answer.Topic {
		answer.add("", part)
		return
	}
	allSides := index.own[len(index.own)-1]
	if theirs := allSides.part(wanted, false); theirs.Passages != nil {
		answer.add(allSides.title, theirs)
		return
	}
	part = index.own[0].part(wanted, true)
	if part.Terms != nil || part.Passages != nil {
		answer.add("", part)
		return
	}
	answer.add(allSides.title, allSides.part(wanted, true))
}

func (a *HelpAnswer) add(title string, part HelpPart) {
	if part.Terms != nil || part.Passages != nil {
		part.Title = title
		a.Parts = append(a.Parts, part)
	}
}

// part returns what the source has about a stem or, with inPassing, what mentions it.
func (source helpSource) part(wanted string, inPassing bool) (part HelpPart) {
	among := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return stem(word) == wanted })
	}
	for _, term := range source.terms {
		if among(term.Name) || among(term.Spellings...) {
			part.Terms = append(part.Terms, term)
		}
	}
	whole := source.rules != "" && among(source.rules, source.title, "ORDERS")
	for _, p := range source.passages {
		// A section on one kind of order may be headed with its side too.
		_, kind, _ := strings.Cut(p.Heading, " ")
		if whole || among(p.Subjects...) || among(p.Heading, kind) || inPassing && among(p.Mentions...) {
			part.Passages = append(part.Passages, p)
		}
	}
	return part
}
