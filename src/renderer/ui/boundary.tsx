import { Component, type ReactNode } from 'react';
import { errorMessage } from '#shared/errors';
import { Button } from './button.tsx';
import { Problem } from './states.tsx';

/** Keeps a view that throws from blanking the window. */
export class Boundary extends Component<{ children: ReactNode }, { problem: string | null }> {
  override state: { problem: string | null } = { problem: null };

  static getDerivedStateFromError(error: unknown): { problem: string } {
    return { problem: errorMessage(error) };
  }

  override render(): ReactNode {
    if (this.state.problem === null) return this.props.children;
    return (
      <div className="m-auto max-w-xl p-6">
        <Problem message={`This view failed. Your runs are not affected.\n${this.state.problem}`}>
          <Button onClick={() => this.setState({ problem: null })}>Show it again</Button>
        </Problem>
      </div>
    );
  }
}
