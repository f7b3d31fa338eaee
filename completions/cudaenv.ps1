Register-ArgumentCompleter -Native -CommandName cudaenv, cudaenv.exe -ScriptBlock {
    param([string] $Current, [Management.Automation.Language.CommandAst] $Command, [int] $Cursor)
    $words = @($Command.CommandElements | Select-Object -Skip 1 |
        Where-Object { $_.Extent.EndOffset -lt $Cursor } | ForEach-Object { $_.Extent.Text })
    # PowerShell 5.1 drops an empty argument, so a space stands for it.
    $words += if ($Current) { $Current } else { ' ' }
    $program = Get-Variable CudaenvProgram -Scope Global -ValueOnly -ErrorAction Ignore
    if (-not $program) { $program = 'cudaenv' }
    & $program complete @words | ForEach-Object { [Management.Automation.CompletionResult]::new($_) }
}
