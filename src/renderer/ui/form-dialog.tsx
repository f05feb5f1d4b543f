import type { ReactNode } from 'react';
import { useAction } from './async.ts';
import { Button, type Tone } from './button.tsx';
import { Form } from './form.tsx';
import { Modal } from './modal.tsx';
import { Problem } from './states.tsx';

export interface FormDialogProps {
  title: string;
  description: string;
  action: string;
  dismissal?: string;
  tone?: Tone;
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children?: ReactNode;
}

/** It closes once its action has succeeded. After a failure it stays, with what was typed. */
export function FormDialog(props: FormDialogProps): ReactNode {
  const { action, dismissal = 'Cancel', tone = 'primary', onSubmit, children, ...modal } = props;
  const { start, isPending, problem } = useAction();
  return (
    <Modal {...modal}>
      <Form className="flex min-h-0 flex-col gap-3" onSubmit={() => start(() => onSubmit().then(modal.onClose))}>
        {children}
        <Problem message={problem} />
        <div className="flex justify-end gap-2">
          <Button onClick={modal.onClose}>{dismissal}</Button>
          <Button type="submit" tone={tone} disabled={isPending}>
            {action}
          </Button>
        </div>
      </Form>
    </Modal>
  );
}
