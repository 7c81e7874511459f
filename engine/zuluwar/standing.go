package zuluwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// topic is one thing that the tabletop asks a player in the middle of a turn.
// A standing order answers it in advance, so that a turn takes one letter.
type topic string

const (
	topicBluff    topic = "BLUFF"
	topicStorm    topic = "STORM"
	topicHorns    topic = "HORNS"
	topicProbe    topic = "PROBE"
	topicGuns     topic = "GUNS"
	topicRifles   topic = "RIFLES"
	topicTarget   topic = "TARGET"
	topicWithdraw topic = "WITHDRAW"
	topicRetreat  topic = "RETREAT"
	topicLosses   topic = "LOSSES"
	topicBattles  topic = "BATTLES"
)

// Each side's topics are in the order that reports list them.
var (
	zuluTopics    = []topic{topicBluff, topicStorm, topicHorns, topicRetreat, topicLosses, topicBattles}
	britishTopics = []topic{topicProbe, topicGuns, topicRifles, topicTarget, topicWithdraw, topicRetreat, topicLosses, topicBattles}
	allTopics     = slices.Concat(zuluTopics, britishTopics)
)

func topics(side engine.Role) []topic {
	switch side {
	case Zulu:
		return zuluTopics
	case British:
		return britishTopics
	}
	return nil
}

// keyword is a word that makes a choice.
type keyword string

const (
	keyAlways    keyword = "ALWAYS"
	keyNever     keyword = "NEVER"
	keyAsk       keyword = "ASK"
	keyFight     keyword = "FIGHT"
	keyRedoubt   keyword = "REDOUBT"
	keyWithdraw  keyword = "WITHDRAW"
	keyStorm     keyword = "STORM"
	keyHold      keyword = "HOLD"
	keyInTurn    keyword = "ALTERNATE"
	keyBalanced  keyword = "BALANCED"
	keyMassed    keyword = "MASSED"
	keyChest     keyword = "CHEST"
	keyLeft      keyword = "LEFT"
	keyRight     keyword = "RIGHT"
	keyStrongest keyword = "STRONGEST"
	keyWeakest   keyword = "WEAKEST"
	keySpread    keyword = "SPREAD"
	keyNone      keyword = "NONE"
	keyNorth     keyword = "NORTH"
	keyEast      keyword = "EAST"
	keySouth     keyword = "SOUTH"
	keyWest      keyword = "WEST"
	keyFirst     keyword = "FIRST"
	keyLast      keyword = "LAST"
	keyLowest    keyword = "LOWEST"
	keyHighest   keyword = "HIGHEST"
)

// choice is what a standing order says. Each topic uses a few of the fields.
type choice struct {
	Word keyword `json:"word,omitempty"`
	// Horns are taken in turn.
	Horns   []keyword `json:"horns,omitempty"`
	Names   []string  `json:"names,omitempty"`
	Squares []Square  `json:"squares,omitempty"`
	Bands   []band    `json:"bands,omitempty"`
	Bluff   int       `json:"bluff,omitempty"`
	// Odds and Lost are conditions, each met at that number or more.
	Odds int `json:"odds,omitempty"`
	Lost int `json:"lost,omitempty"`
}

// band is the answer to probe reports from Least to Most. Zero is no upper end.
type band struct {
	Least int     `json:"least"`
	Most  int     `json:"most,omitempty"`
	Do    keyword `json:"do"`
}

func (b band) covers(n int) bool { return n >= b.Least && (b.Most == 0 || n <= b.Most) }

func (b band) String() string {
	switch b.Most {
	case 0:
		return fmt.Sprintf("%d+ %s", b.Least, b.Do)
	case b.Least:
		return fmt.Sprintf("%d %s", b.Least, b.Do)
	}
	return fmt.Sprintf("%d-%d %s", b.Least, b.Most, b.Do)
}

// holds reports whether a choice of ALWAYS, NEVER or conditions says yes.
func (c choice) holds(sq Square, odds, lost int) bool {
	oddsMet := c.Odds > 0 && odds >= c.Odds
	lossesMet := c.Lost > 0 && lost >= c.Lost
	return c.Word == keyAlways || slices.Contains(c.Squares, sq) || oddsMet || lossesMet
}

// standingOrder is one standing order. With no unit it is the side's general order.
type standingOrder struct {
	Topic topic  `json:"topic"`
	Unit  string `json:"unit,omitempty"`
	choice
}

// String is the order in the words that set it.
func (o standingOrder) String() string { return o.head() + " " + o.words(o.Topic) }

func (o standingOrder) head() string {
	if o.Unit == "" {
		return "SET " + string(o.Topic)
	}
	return "SET " + string(o.Topic) + " FOR " + o.Unit
}

func (c choice) words(t topic) string {
	switch {
	case t == topicBluff:
		return strings.Replace(fmt.Sprintf("%+d", c.Bluff), "+0", "0", 1)
	case c.Word != "" && c.Bands == nil:
		return string(c.Word)
	case c.Word != "":
		return commas(c.Bands) + ", ELSE " + string(c.Word)
	case t != topicStorm && t != topicWithdraw:
		return commas(c.Horns) + commas(c.Names) + commas(c.Squares) + commas(c.Bands)
	}
	var conditions []string
	if c.Squares != nil {
		conditions = append(conditions, "AT "+commas(c.Squares))
	}
	if c.Odds > 0 {
		conditions = append(conditions, fmt.Sprint("IF ODDS ", c.Odds))
	}
	if c.Lost > 0 {
		conditions = append(conditions, fmt.Sprint("IF LOST ", c.Lost))
	}
	return strings.Join(conditions, " OR ")
}

func commas[T any](things []T) string { return strings.Join(texts(things), ", ") }

func texts[T any](things []T) []string {
	parts := make([]string, len(things))
	for i, thing := range things {
		parts[i] = fmt.Sprint(thing)
	}
	return parts
}
