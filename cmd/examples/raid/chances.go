package raid

import "fmt"

type chancesCommand struct {
	Taken int `help:"The cattle taken so far."`
	Night int `default:"1" help:"The night that is about to be played."`
}

func (c chancesCommand) Run() error {
	if c.Taken < 0 || c.Night < 1 || c.Night > nights {
		return fmt.Errorf("--taken must be 0 or more, and --night from 1 to %d", nights)
	}
	_, err := fmt.Printf("The raider wins %.1f%% of the time.\n", 100*raidersChance(c.Taken, c.Night))
	return err
}

// raidersChance supposes that both players choose their kraals at random.
func raidersChance(taken, night int) float64 {
	if taken >= enough {
		return 1
	}
	if night > nights {
		return 0
	}
	ifFound := 0.0
	for roll := 1; roll <= 6; roll++ {
		ifFound += raidersChance(taken+roll, night+1) / 6
	}
	ifEmpty := raidersChance(taken, night+1)
	return (ifFound + (kraals-1)*ifEmpty) / kraals
}
