package moderator_test

import (
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestHelpAnswersOnOneWord(t *testing.T) {
	c := zuluWar(t)
	for word, says := range map[string][]string{
		"HORNS":           {"Help on HORNS", "three groups", "SET HORNS BALANCED", "!SET BLUFF"},
		"set horns":       {"SET HORNS BALANCED"},
		"hrons":           {"SET HORNS BALANCED"},
		"ibuthos":         {"A Zulu regiment"},
		"dummies":         {"face-down piece"},
		"massed":          {"SET HORNS BALANCED"},
		"move":            {"MOVE Ntshingwayo", "!MOVE Glyn", "!A Par"},
		"redoubt":         {"A fort", "REDOUBT Wood"},
		"guns":            {"BRITISH STANDING ORDERS", "SET GUNS"},
		"standing orders": {"SET BLUFF", "SET BATTLES", "!SET GUNS", "!SPLIT"},
		"convoy":          {"In Diplomacy", "F Nth C A Lon - Nwy"},
		"press":           {"PRESS british: Good luck."},
		"vacations":       {"Help on VACATION", "Stops your clocks"},
		"storn":           {"SET STORM"},
		"redo":            {`There is no help on "REDO"`, "REDOUBT"},
	} {
		c.inertReply(zola, "HELP "+word, append(says, "!HOW TO PLAY BY MAIL", "!THE CLUB'S COMMANDS")...)
	}
	c.inertReply(zola, "Help me!", "HOW TO PLAY BY MAIL")
	c.says(c.afresh(eve, "", "HELP move")[eve], "MOVE Ntshingwayo", "MOVE Glyn", "A Par - Bur", "MOVE: any text", "!HOW THE CLUB WORKS")
	c.says(c.afresh(eve, "", "HELP diplomacy")[eve], "SET WAIT", "!ROLL")
	c.says(c.afresh(eve, "Help needed", "HELP")[eve], "HOW THE CLUB WORKS")
	c.says(c.afresh(eve, "", "HELP xyzzy")[eve], "no help on that word", "!XYZZY")
}

func TestEveryCommandInTheHelpHasAnAnswer(t *testing.T) {
	c := exampleClub(t)
	command := regexp.MustCompile(`(?m)^(?:  |- )(?:SET )?([A-Z]{2,})\b|(?:,|:| and) ([A-Z]{4,})\b`)
	answered := 0
	for _, about := range []string{anne + " ", anne + " ulundi", bob + " ulundi", carol + " vienna", grace + " desk", grace + " c", carol + " c"} {
		letter := c.about[about]
		words := map[string]bool{}
		for _, found := range command.FindAllStringSubmatch(c.replyTo(letter, "HELP")[letter.To].Text, -1) {
			words[found[1]+found[2]] = true
		}
		asked := "HELP " + strings.Join(slices.Sorted(maps.Keys(words)), "\nHELP ")
		answer := c.replyTo(letter, asked)[letter.To]
		c.says(answer, "!There is no help", "!HOW TO PLAY", "!Not done")
		if empty := regexp.MustCompile(`HELP ON .*\s+(HELP ON|$)`).FindString(answer.Text); empty != "" {
			t.Errorf("%s is told nothing under %q", about, empty)
		}
		answered += strings.Count(answer.Text, "HELP ON ")
	}
	if answered < 300 {
		t.Errorf("only %d words were answered", answered)
	}
}
