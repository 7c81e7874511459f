package moderator_test

import "testing"

func TestNoDieIsRolledIfAPartOfItsOrderWouldBeDropped(t *testing.T) {
	c := atTable(t, "")
	for typed, why := range map[string]string{
		"ROLL 3d6!": "explode", "ROLL 2d6 # +1 for the ridge": "has a modifier", "ROLL 2d6 attack // -2": "has a modifier", "ROLL 2d6\n(+1)": "may be a modifier",
	} {
		c.refuses(anne, typed, why)
	}
	for _, typed := range []string{"ROLL 2d6 charge!", "ROLL 2d6+1 # the +1 is for the ridge", "ROLL d6 # at 3-1"} {
		c.act(anne, typed)
	}
}

func TestATextIsNotPlayedCutShortOrWithASecretInIt(t *testing.T) {
	c := atTable(t, "")
	c.refuses(anne, "SEAL setup: Mortar at B4\nHQ at C7", "END SEAL")
	c.refuses(anne, "MOVE: 1st to B5\n2nd to C6", "END MOVE")
	c.refuses(anne, "MOVE: 1st to B4; Hide Akagi at C9", "hide a counter")
	c.act(anne, "MOVE: they hide in the woods at B4\nOver to you, Bob")
}
