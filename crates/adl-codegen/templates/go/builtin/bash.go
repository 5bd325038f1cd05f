package builtin

import (
	"context"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// splitWords honours quotes and refuses whatever only a shell could carry out.
func splitWords(command string) ([]string, error) {
	var (
		words   []string
		word    strings.Builder
		quote   rune
		started bool
	)
	for _, char := range command + " " {
		switch {
		case quote != 0 && char == quote:
			quote = 0
		case quote != 0:
			word.WriteRune(char)
		case char == '\'' || char == '"':
			quote, started = char, true
		case strings.ContainsRune(";&|<>$()`\n\r", char):
			return nil, fmt.Errorf("%q is not allowed outside quotes: commands run without a shell", char)
		case char != ' ' && char != '\t':
			word.WriteRune(char)
			started = true
		case started:
			words, started = append(words, word.String()), false
			word.Reset()
		}
	}
	if quote != 0 {
		return nil, errors.New("a quote is not closed")
	}
	return words, nil
}

// capped keeps the first limit bytes and drops the rest.
type capped struct {
	data  []byte
	limit int
}

func (c *capped) Write(chunk []byte) (int, error) {
	c.data = append(c.data, chunk[:min(len(chunk), c.limit-len(c.data))]...)
	return len(chunk), nil
}

func (c Config) bash(ctx context.Context, args map[string]any) (result, error) {
	line := text(args, "command")
	words, err := splitWords(line)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(c.Allow, func(entry string) bool {
		prefix, _ := splitWords(entry)
		return len(prefix) > 0 && len(prefix) <= len(words) && slices.Equal(prefix, words[:len(prefix)])
	}) {
		return nil, errors.New("the command is not on the allow-list")
	}
	ctx, cancel := context.WithTimeout(ctx, c.Timeout)
	defer cancel()
	output := &capped{limit: c.MaxBytes}
	command := exec.CommandContext(ctx, words[0], words[1:]...)
	command.Dir, command.Stdout, command.Stderr, command.WaitDelay = c.WorkingDir, output, output, time.Second
	start := time.Now()
	err = command.Run()
	if command.ProcessState == nil {
		return nil, err
	}
	outcome := result{
		"command": line, "exit_code": command.ProcessState.ExitCode(),
		"duration_ms": time.Since(start).Milliseconds(), "output": string(output.data),
	}
	if err != nil {
		outcome["error"] = errors.Join(ctx.Err(), err).Error()
	}
	return outcome, nil
}
