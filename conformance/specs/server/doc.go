// Package server holds the specs of the MCP surface, transports, arguments, result budgets and settings.
package server
