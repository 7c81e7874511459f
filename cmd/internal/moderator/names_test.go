package moderator_test

import (
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/club/roster"
	"github.com/induna/induna/cmd/internal/moderator/admin"
)

// listedBySurname is a club whose roster gave names as a rating list does.
func listedBySurname(t *testing.T, more string) *clubhouse {
	c := society(t, "Dave")
	_, err := c.ImportRoster(admin.Roster{File: []byte("Name;Email\nSmith, Anne;anne@club.test\nRay, Bob;bob@club.test\nAnne Wu;wu@club.test\n" + more)})
	c.must(err)
	c.collect()
	return c
}

// challenges checks exactly who is written to, besides Dave.
func (c *clubhouse) challenges(typed string, want ...string) {
	c.t.Helper()
	sent := c.does(dave, "CHALLENGE "+typed)
	for _, address := range want {
		c.says(sent[address], "a challenge")
	}
	if len(sent) != len(want)+1 {
		c.t.Fatalf("CHALLENGE %s sent %d letters:\n%s", typed, len(sent), sent[dave].Text)
	}
	c.does(dave, "WITHDRAW "+offerNumber.FindStringSubmatch(sent[dave].Subject)[1])
}

func TestANameIsFoundInEitherOrder(t *testing.T) {
	c := listedBySurname(t, "King, Grace Mary;grace@club.test")
	c.cannot(dave, "CHALLENGE Anne zuluwar", "That could be Anne Smith (Player 3) or Anne Wu (Player 5)")
	c.cannot(dave, "CHALLENGE Bob, Anne diplomacy", "That could be Anne Smith")
	for _, typed := range []string{"Bob", "Bob Ray", "Ray, Bob", "ray,bob", "Ray"} {
		c.challenges(typed+" zuluwar", bob)
		c.does(dave, "PROFILE "+typed, "The profile of Ray, Bob")
	}
	c.challenges("Wu, Anne", "wu@club.test")
	c.challenges("Grace King", "grace@club.test")
	c.challenges("Bob GRACE 1 day", bob)
	c.challenges("Ray, Bob, Smith, Anne and Anne Wu diplomacy", bob, anne, "wu@club.test")
	c.challenges("Bob,Grace diplomacy", bob, "grace@club.test")
	c.does(master, "APPOINT Ray, Bob", "APPOINT Ray, Bob")
	c.does(master, "DISMISS Bob Ray", "DISMISS Ray, Bob")
}

func TestACommaDoesNotChallengeTheWrongMember(t *testing.T) {
	c := listedBySurname(t, "Ray Jones;jones@club.test\nMartin Thomas;martin@club.test\nThomas Martin;thomas@club.test")
	c.challenges("Bob, Ray Jones diplomacy", bob, "jones@club.test")
	c.challenges("Ray, Bob zuluwar", bob)
	c.cannot(dave, "CHALLENGE Ray, Bob diplomacy", "could be one member or two", "Ray Jones AND Bob Ray")
	c.challenges("Martin, Thomas", "thomas@club.test")
	c.challenges("Martin Thomas", "martin@club.test")
}

func TestANameClashesInEitherOrder(t *testing.T) {
	c := listedBySurname(t, "")
	for _, name := range []string{"Bob Ray", "Wu, Anne", "Bob"} {
		c.cannot(dave, "NAME "+name, "Another member is called")
	}
	if _, err := c.ImportRoster(admin.Roster{File: []byte("name,email\nAnne Smith,other@club.test")}); err == nil || !strings.Contains(err.Error(), "another member") {
		t.Errorf("the roster gave %v", err)
	}
	if _, err := c.Rename(admin.Person{Address: dave, Name: "Bob Ray"}); err == nil || !strings.Contains(err.Error(), "another member") {
		t.Errorf("the host's renaming gave %v", err)
	}
	c.does(dave, "NAME Lee, Dave", "You are Lee, Dave")
}

func TestListsShowWhereANameEnds(t *testing.T) {
	c := listedBySurname(t, "")
	if text := c.does(dave, "MEMBERS")[dave].Text; !strings.Contains(text, "\n- Ray, Bob\n- Smith, Anne\n") {
		t.Errorf("MEMBERS gave\n%s", text)
	}
	c.does(dave, "CHALLENGE Bob, Anne Smith, Anne Wu diplomacy", "It is for Ray, Bob; Smith, Anne; and Anne Wu.")
	c.does(master, "TOURNAMENT cup SWISS")
	c.does(bob, "ENTER cup")
	c.does(anne, "ENTER cup", "Entered so far: Ray, Bob; Smith, Anne.")
}

func TestAMemberIsToldWhenTheHostRenamesThem(t *testing.T) {
	c := society(t, "Anne", "Bob")
	rename := func(name string) post {
		_, err := c.Rename(admin.Person{Address: anne, Name: name})
		c.must(err)
		return c.collect()
	}
	c.says(rename("Annie Smith")[anne], "The club's host has changed", `from "Anne" to "Annie Smith"`)
	if sent := rename("Annie Smith"); len(sent) != 0 {
		t.Errorf("no change sent %d letters", len(sent))
	}
	c.says(rename("")[anne], `to "Player 2"`)

	_, err := c.ImportRoster(admin.Roster{File: []byte("name,email\nAnne Lee," + anne), Options: roster.Options{Quiet: true}})
	c.must(err)
	c.says(c.collect()[anne], `from "Player 2" to "Anne Lee"`)
	c.says(c.start("g", "zuluwar", "zulu=Robert <"+bob+">", "british="+anne)[bob], `from "Bob" to "Robert"`)
}
