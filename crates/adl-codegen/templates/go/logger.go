// Package logger builds the agent's logger.
package logger

import (
	"context"

	"go.uber.org/zap"

	"example.com/agent/config"
)

// NewLogger writes JSON, or readable debug output when A2A_DEBUG is on.
func NewLogger(_ context.Context, cfg *config.Config) (*zap.Logger, error) {
	if cfg.A2A.Debug {
		return zap.NewDevelopment()
	}
	return zap.NewProduction()
}
